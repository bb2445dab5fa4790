#include "base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <format>
#include <fstream>
#include <map>
#include <random>
#include <span>

#include "base/error.hpp"
#include "base/text.hpp"

namespace hiclens {

namespace fs = std::filesystem;

namespace {

void require_readable(const fs::path& file) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) {
    refuse_file(file, "there is no such file", "Check its name, and that its drive is connected");
  }
  if (!error && !fs::is_regular_file(status)) {
    refuse_file(file, "this is not an ordinary file", "Choose a file that is saved on a disk");
  }
  if (!std::ifstream(file)) refuse_file(file, "the file cannot be read", "Check its permissions");
  if (fs::file_size(file) == 0)
    throw EmptyFile(about_file(file, "the file is empty", "Copy or download it again"));
}

}  // namespace

std::string read_bytes(const fs::path& file, std::size_t most) {
  require_readable(file);
  std::string bytes(std::min<std::uintmax_t>(fs::file_size(file), most), '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    refuse_damaged(file, "it cannot be read to its end");
  }
  return bytes;
}

std::string file_stamp(const fs::path& file) {
  std::error_code error;
  const auto changed = fs::last_write_time(file, error).time_since_epoch().count();
  return error ? ""
               : std::format("{} {} {}\n", fs::absolute(file).string(), fs::file_size(file, error), changed);
}

void refuse_write(const fs::path& file, int error_number) {
  if (error_number == ENOSPC || error_number == EDQUOT || error_number == EFBIG) {
    throw WriteError(about_file(file, "the disk is full, or your share of it is used up",
                                "Free some space or save to another disk"));
  }
  if (error_number == ENOENT) {
    throw WriteError(about_file(file, "its folder does not exist", "Create the folder or choose another"));
  }
  const std::string reason = lower_case(std::generic_category().message(error_number));
  throw WriteError(
      about_file(file, std::format("it cannot be written ({})", reason), "Choose another name or folder"));
}

void require_not_inputs(const std::vector<fs::path>& outputs, const std::vector<fs::path>& inputs) {
  using Identity = std::pair<dev_t, ino_t>;
  const auto identity = [](const fs::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 ? std::optional(Identity(status.st_dev, status.st_ino))
                                            : std::nullopt;
  };
  std::map<Identity, const fs::path*> existing;
  for (const fs::path& output : outputs) {
    if (const auto found = identity(output)) existing[*found] = &output;
  }
  for (const fs::path& input : existing.empty() ? std::span<const fs::path>() : inputs) {
    if (const auto found = identity(input); found && existing.contains(*found)) {
      refuse_file(*existing[*found], "this is one of the inputs, which are never changed",
                  "Save under another name or in another folder");
    }
  }
}

OutputFile::OutputFile(fs::path target) : target_(std::move(target)) {
  std::error_code unknown;
  if (fs::exists(target_, unknown) && !fs::is_regular_file(target_, unknown)) {
    refuse_file(target_, "this is a folder or a device", "Give the name of a file to write");
  }
  draft_ = target_.parent_path() / std::format(".hiclens-{:08x}.part", std::random_device()());
  descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) refuse_write(target_, errno);
}

OutputFile::~OutputFile() {
  close(descriptor_);
  std::error_code ignored;
  if (!committed_) fs::remove(draft_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) refuse_write(target_, errno);
    if (written > 0) bytes.remove_prefix(written);
  }
}

void OutputFile::commit() {
  // Network disks report that they are full only now. EINVAL: this file system cannot sync.
  if (fsync(descriptor_) != 0 && errno != EINVAL) refuse_write(target_, errno);
  std::error_code error;
  // A private file that is replaced stays private.
  if (const auto old = fs::status(target_, error); !error) fs::permissions(draft_, old.permissions(), error);
  fs::rename(draft_, target_, error);
  if (error) refuse_write(target_, error.value());
  committed_ = true;
}

int OutputFile::probe() const {
  const std::string filler(1 << 20, 'x');
  lseek(descriptor_, 0, SEEK_END);
  // The first write may only fill what room is left.
  for (int attempt = 0; attempt < 4; ++attempt) {
    if (::write(descriptor_, filler.data(), filler.size()) < 0) return errno;
  }
  return EIO;
}

void OutputFile::truncate() const { [[maybe_unused]] const int failed = ftruncate(descriptor_, 0); }

void require_writable(const fs::path& target) { const OutputFile trial(target); }

void write_file(const fs::path& target, std::string_view bytes) {
  OutputFile file(target);
  file.write(bytes);
  file.commit();
}

}  // namespace hiclens
