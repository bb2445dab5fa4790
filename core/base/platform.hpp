#pragma once

// All that differs between Linux, macOS and Windows. Paths and text are UTF-8 on each: on Windows by the
// programs' manifest.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <utility>

namespace hiclens {

/// The same for every name of one file.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;
[[nodiscard]] std::optional<FileIdentity> identity_of(const std::filesystem::path& file);

/// An open file. Reading and writing name their place, so many threads may share it.
class SystemFile {
 public:
  enum class Open : std::uint8_t {
    new_file,
    new_or_existing,
    /// A new file that goes with this object or the process.
    temporary
  };
  enum class Lock : std::uint8_t { shared, exclusive };

  SystemFile(const std::filesystem::path& file, Open how, std::error_code& error);
  ~SystemFile();
  SystemFile(const SystemFile&) = delete;
  SystemFile& operator=(const SystemFile&) = delete;

  [[nodiscard]] std::error_code write(std::uint64_t place, std::span<const std::byte> bytes) const;
  [[nodiscard]] std::error_code read(std::uint64_t place, std::span<std::byte> bytes) const;
  /// Waits until what was written is on the disk.
  [[nodiscard]] std::error_code sync() const;
  /// False if another holds it. A lock ends with the process. A disk without locks grants each.
  [[nodiscard]] bool try_lock(Lock kind) const;
  [[nodiscard]] std::optional<FileIdentity> identity() const;

 private:
  /// A descriptor or a handle; -1 if it could not be opened.
  std::intptr_t handle_ = -1;
};

/// Settings of the whole process. Call it first in `main`.
void prepare_process();
/// Hands memory that is no longer in use back to the system.
void release_free_memory();
/// Bytes.
[[nodiscard]] std::size_t physical_memory();
/// Those that this process may use. A cluster job is given some of a node's.
[[nodiscard]] int usable_cores();
/// Lets threads with fewer `steps` go first.
void lower_this_thread(int steps);
[[nodiscard]] bool errors_go_to_terminal();

/// The file of the library that holds this function.
[[nodiscard]] std::filesystem::path core_library_file();
/// Where programs keep what they can make or download again.
[[nodiscard]] std::filesystem::path user_cache_folder();
/// Loads the library. Null if that fails, and `failure` then says why.
[[nodiscard]] void* library_function(const std::filesystem::path& library, const char* name,
                                     std::string& failure);
/// `word` as one word of a command in the system's shell.
[[nodiscard]] std::string quoted_for_shell(const std::string& word);

}  // namespace hiclens
