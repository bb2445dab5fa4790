#pragma once

#include <filesystem>
#include <list>
#include <string>

#include "base/platform.hpp"

namespace hiclens {

/// The right of one run to write an output, for as long as this lives. Another run that asks for the same
/// output, in any process, is refused.
class OutputHold {
 public:
  /// Also refuses an output that cannot be written, and clears away the drafts of a killed run.
  [[nodiscard]] static OutputHold of_file(const std::filesystem::path& file);
  /// Makes the folder, and removes it again if it stays empty. Runs that each name a different `share` of it
  /// may hold it together.
  [[nodiscard]] static OutputHold of_folder(const std::filesystem::path& folder,
                                            const std::string& share = {});

  OutputHold(OutputHold&& other) noexcept;
  OutputHold& operator=(OutputHold&&) = delete;
  ~OutputHold();

 private:
  struct LockFile {
    LockFile(const std::filesystem::path& place, std::error_code& error)
        : path(place), file(place, SystemFile::Open::new_or_existing, error) {}

    std::filesystem::path path;
    SystemFile file;
  };

  OutputHold() = default;
  void lock(const std::filesystem::path& output, const std::filesystem::path& place, SystemFile::Lock kind);

  std::list<LockFile> locks_;
  std::filesystem::path made_folder_;
};

}  // namespace hiclens
