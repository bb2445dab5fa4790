#include "base/output_hold.hpp"

#include <format>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/random.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

std::string lock_name(const std::string& held) {
  return std::format(".hiclens-{:016x}.lock", stable_hash(held));
}

}  // namespace

OutputHold OutputHold::of_file(const fs::path& file) {
  require_ordinary_file(file);
  OutputHold hold;
  hold.lock(file, file.parent_path() / lock_name(file.filename().string()), SystemFile::Lock::exclusive);
  remove_drafts({file});
  return hold;
}

OutputHold OutputHold::of_folder(const fs::path& folder, const std::string& share) {
  OutputHold hold;
  std::error_code error;
  if (fs::create_directory(folder, error)) hold.made_folder_ = folder;
  if (error) refuse_write(folder, error);
  // No file's name has a slash.
  hold.lock(folder, folder / lock_name("/"),
            share.empty() ? SystemFile::Lock::exclusive : SystemFile::Lock::shared);
  if (!share.empty()) hold.lock(folder, folder / lock_name("/" + share), SystemFile::Lock::exclusive);
  return hold;
}

OutputHold::OutputHold(OutputHold&& other) noexcept
    : locks_(std::move(other.locks_)), made_folder_(std::exchange(other.made_folder_, {})) {}

OutputHold::~OutputHold() {
  std::error_code ignored;
  for (const LockFile& held : locks_) {
    if (held.file.try_lock(SystemFile::Lock::exclusive)) fs::remove(held.path, ignored);
  }
  locks_.clear();
  if (!made_folder_.empty()) fs::remove(made_folder_, ignored);  // only if it is empty
}

void OutputHold::lock(const fs::path& output, const fs::path& place, SystemFile::Lock kind) {
  // The run before may remove the file between our opening and our locking it.
  constexpr int attempts = 5;
  for (int attempt = 1; attempt <= attempts; ++attempt) {
    std::error_code error;
    std::list<LockFile> opened;
    const SystemFile& file = opened.emplace_back(place, error).file;
    if (error) refuse_write(output, error);
    if (!file.try_lock(kind))
      throw WriteError(
          about_file(output, "another run is writing it", "Wait for that run, or choose another name"));
    if (file.identity() != identity_of(place) && attempt < attempts) continue;
    locks_.splice(locks_.end(), opened);
    return;
  }
}

}  // namespace hiclens
