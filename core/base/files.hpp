#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/platform.hpp"

namespace hiclens {

/// The first `most` bytes of a readable file.
[[nodiscard]] std::string read_bytes(const std::filesystem::path& file, std::size_t most);

/// Its full path, size and time of change, as text; empty if it does not exist.
[[nodiscard]] std::string file_stamp(const std::filesystem::path& file);

/// Letters and digits that no other call, in any process, returns.
[[nodiscard]] std::string unique_word();

[[noreturn]] void refuse_write(const std::filesystem::path& file, std::error_code error);

/// Refuses to write over an input, under any of its names.
void require_not_inputs(const std::vector<std::filesystem::path>& outputs,
                        const std::vector<std::filesystem::path>& inputs);

/// Refuses a folder or a device.
void require_ordinary_file(const std::filesystem::path& target);

/// Removes the drafts of `targets`, all in one folder, that a killed run has left. They must be held.
void remove_drafts(const std::vector<std::filesystem::path>& targets);

/// An output that is written under a hidden name beside its target and renamed when whole.
/// Without `commit()` nothing is left behind, and an existing target stays as it was.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path target);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  [[nodiscard]] const std::filesystem::path& target() const { return target_; }
  /// Where a library that opens files itself should write.
  [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }

  void write(std::string_view bytes);
  void commit();
  /// Why a library could not write the draft: what trying to extend it gives.
  [[nodiscard]] std::error_code probe() const;
  /// Gives the draft's space back, so that a library can close it on a full disk.
  void truncate() const;

 private:
  std::filesystem::path target_;
  std::filesystem::path draft_;
  std::optional<SystemFile> file_;
  std::uint64_t size_ = 0;
  bool committed_ = false;
};

void write_file(const std::filesystem::path& target, std::string_view bytes);

}  // namespace hiclens
