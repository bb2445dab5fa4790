#include "base/files.hpp"

#include <cerrno>
#include <format>
#include <fstream>
#include <map>
#include <random>
#include <set>
#include <span>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/text.hpp"

namespace hiclens {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view draft_suffix = ".part";

/// How the names of a target's drafts start.
std::string draft_prefix(const fs::path& target) {
  return std::format(".hiclens-{:016x}-", stable_hash(target.filename().string()));
}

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
  if (file.empty()) return {};
  std::error_code error;
  const auto changed = fs::last_write_time(file, error).time_since_epoch().count();
  return error ? ""
               : std::format("{} {} {}\n", fs::absolute(file).string(), fs::file_size(file, error), changed);
}

std::string unique_word() {
  std::random_device device;
  return std::format("{:08x}{:08x}", device(), device());
}

void refuse_write(const fs::path& file, std::error_code error) {
  if (error == std::errc::no_space_on_device || error == std::errc::file_too_large) {
    throw WriteError(about_file(file, "the disk is full, or your share of it is used up",
                                "Free some space or save to another disk"));
  }
  if (error == std::errc::no_such_file_or_directory) {
    throw WriteError(about_file(file, "its folder does not exist", "Create the folder or choose another"));
  }
  const std::string reason = lower_case(error.message());
  throw WriteError(
      about_file(file, std::format("it cannot be written ({})", reason), "Choose another name or folder"));
}

void require_not_inputs(const std::vector<fs::path>& outputs, const std::vector<fs::path>& inputs) {
  std::map<FileIdentity, const fs::path*> existing;
  for (const fs::path& output : outputs) {
    if (const auto found = identity_of(output)) existing[*found] = &output;
  }
  for (const fs::path& input : existing.empty() ? std::span<const fs::path>() : inputs) {
    if (const auto found = identity_of(input); found && existing.contains(*found)) {
      refuse_file(*existing[*found], "this is one of the inputs, which are never changed",
                  "Save under another name or in another folder");
    }
  }
}

void require_ordinary_file(const fs::path& target) {
  std::error_code unknown;
  if (fs::exists(target, unknown) && !fs::is_regular_file(target, unknown))
    refuse_file(target, "this is a folder or a device", "Give the name of a file to write");
}

void remove_drafts(const std::vector<fs::path>& targets) {
  std::set<std::string> prefixes;
  for (const fs::path& target : targets) prefixes.insert(draft_prefix(target));
  std::error_code ignored;
  const fs::path folder = fs::absolute(targets.front()).parent_path();
  for (fs::directory_iterator at(folder, ignored); at != fs::end(at); at.increment(ignored)) {
    const std::string name = at->path().filename().string();
    if (name.ends_with(draft_suffix) && prefixes.contains(name.substr(0, name.rfind('-') + 1)))
      fs::remove(at->path(), ignored);
  }
}

OutputFile::OutputFile(fs::path target) : target_(std::move(target)) {
  require_ordinary_file(target_);
  draft_ = target_.parent_path() / (draft_prefix(target_) + unique_word()).append(draft_suffix);
  std::error_code error;
  file_.emplace(draft_, SystemFile::Open::new_file, error);
  if (error) refuse_write(target_, error);
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!committed_) fs::remove(draft_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  if (const std::error_code error = file_->write(size_, std::as_bytes(std::span(bytes))))
    refuse_write(target_, error);
  size_ += bytes.size();
}

void OutputFile::commit() {
  // Network disks report that they are full only now.
  std::error_code error = file_->sync();
  if (error) refuse_write(target_, error);
  // A private file that is replaced stays private.
  if (const auto old = fs::status(target_, error); !error) fs::permissions(draft_, old.permissions(), error);
  fs::rename(draft_, target_, error);
  if (error) refuse_write(target_, error);
  committed_ = true;
}

std::error_code OutputFile::probe() const {
  const std::vector<std::byte> filler(4 << 20);
  std::error_code error;
  const std::uintmax_t end = fs::file_size(draft_, error);
  if (!error) error = file_->write(end, filler);
  return error ? error : std::make_error_code(std::errc::io_error);
}

void OutputFile::truncate() const {
  std::error_code ignored;
  fs::resize_file(draft_, 0, ignored);
}

void write_file(const fs::path& target, std::string_view bytes) {
  OutputFile file(target);
  file.write(bytes);
  file.commit();
}

}  // namespace hiclens
