#include "io/cooler/hdf5_output.hpp"

#include <chrono>
#include <format>

#include "base/files.hpp"
#include "base/installation.hpp"

namespace hiclens {

namespace fs = std::filesystem;
using HighFive::Group;

void write_hdf5(const fs::path& target, const std::function<void(const GroupPtr&)>& fill) {
  OutputFile output(target);
  std::shared_ptr<HighFive::File> file;
  GroupPtr root;
  try {
    {
      const auto lock = lock_hdf5();
      file = shared_handle(open_hdf5(output.draft(), HighFive::File::Truncate));
      root = shared_handle(file->getGroup("/"));
    }
    fill(root);
    const auto lock = lock_hdf5();
    file->flush();
  } catch (const HighFive::Exception&) {
    const std::error_code reason = output.probe();
    output.truncate();
    refuse_write(target, reason);
  }
  root.reset();
  file.reset();
  output.commit();
}

void set_text(Group& group, const std::string& name, const std::string& text) {
  group.createAttribute(name, text);
}
void set_number(Group& group, const std::string& name, std::int64_t number) {
  group.createAttribute(name, number);
}

void set_format(Group& group, const std::string& format, int format_version, const std::string& metadata) {
  set_text(group, "format", format);
  set_number(group, "format-version", format_version);
  set_text(group, "generated-by", std::format("HiCLens {}", version()));
  set_text(
      group, "creation-date",
      std::format("{:%FT%T}", std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())));
  if (!metadata.empty()) set_text(group, "metadata", metadata);
}

}  // namespace hiclens
