#include "base/platform.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <csignal>
#include <cstdlib>
#include <thread>

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#else
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <sched.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <pthread/qos.h>
#endif

namespace hiclens {
namespace {

/// The scheduler owns the threads; OpenMP and OpenBLAS would start one for every core.
constexpr std::array thread_variables{"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"};

namespace fs = std::filesystem;

/// Its address tells which library this code is in.
const char anchor = 0;

int hardware_threads() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

/// `quote` is how a quotation mark is written between two.
std::string in_single_quotes(const std::string& word, std::string_view plain_marks, std::string_view quote) {
  const auto is_plain = [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           plain_marks.find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string(quote) : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

#ifdef _WIN32

namespace {

HANDLE native(std::intptr_t handle) { return reinterpret_cast<HANDLE>(handle); }

std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

HANDLE open_handle(const fs::path& file, DWORD access, DWORD creation, DWORD flags) {
  constexpr DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  return CreateFileW(file.c_str(), access, shared, nullptr, creation, flags, nullptr);
}

std::optional<FileIdentity> identity_of_handle(HANDLE handle) {
  BY_HANDLE_FILE_INFORMATION info{};
  if (GetFileInformationByHandle(handle, &info) == 0) return std::nullopt;
  return FileIdentity(info.dwVolumeSerialNumber,
                      (std::uint64_t{info.nFileIndexHigh} << 32U) | info.nFileIndexLow);
}

/// `transfer` is ReadFile or WriteFile.
template <typename Byte, typename Transfer>
std::error_code transfer_all(HANDLE handle, std::uint64_t place, std::span<Byte> bytes, Transfer transfer) {
  constexpr std::size_t most_at_once = 1U << 30U;
  for (DWORD done = 0; !bytes.empty(); bytes = bytes.subspan(done), place += done) {
    OVERLAPPED at{};
    at.Offset = static_cast<DWORD>(place);
    at.OffsetHigh = static_cast<DWORD>(place >> 32U);
    const auto size = static_cast<DWORD>(std::min(bytes.size(), most_at_once));
    if (transfer(handle, bytes.data(), size, &done, &at) == 0) return last_error();
  }
  return {};
}

}  // namespace

std::optional<FileIdentity> identity_of(const fs::path& file) {
  HANDLE handle = open_handle(file, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (handle == INVALID_HANDLE_VALUE) return std::nullopt;
  const auto identity = identity_of_handle(handle);
  CloseHandle(handle);
  return identity;
}

SystemFile::SystemFile(const fs::path& file, Open how, std::error_code& error) {
  const DWORD creation = how == Open::new_or_existing ? OPEN_ALWAYS : CREATE_NEW;
  const DWORD flags = how == Open::temporary ? FILE_FLAG_DELETE_ON_CLOSE : FILE_ATTRIBUTE_NORMAL;
  handle_ = reinterpret_cast<std::intptr_t>(open_handle(file, GENERIC_READ | GENERIC_WRITE, creation, flags));
  error = handle_ == -1 ? last_error() : std::error_code();
}

SystemFile::~SystemFile() {
  if (handle_ != -1) CloseHandle(native(handle_));
}

std::error_code SystemFile::write(std::uint64_t place, std::span<const std::byte> bytes) const {
  return transfer_all(native(handle_), place, bytes, WriteFile);
}

std::error_code SystemFile::read(std::uint64_t place, std::span<std::byte> bytes) const {
  return transfer_all(native(handle_), place, bytes, ReadFile);
}

std::error_code SystemFile::sync() const {
  return FlushFileBuffers(native(handle_)) != 0 ? std::error_code() : last_error();
}

bool SystemFile::try_lock(Lock kind) const {
  OVERLAPPED start{};
  UnlockFileEx(native(handle_), 0, 1, 0, &start);
  const DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (kind == Lock::exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
  return LockFileEx(native(handle_), flags, 0, 1, 0, &start) != 0 || GetLastError() != ERROR_LOCK_VIOLATION;
}

std::optional<FileIdentity> SystemFile::identity() const { return identity_of_handle(native(handle_)); }

void prepare_process() {
  SetConsoleOutputCP(CP_UTF8);
  for (const char* name : thread_variables) _putenv_s(name, "1");
}

void release_free_memory() { HeapCompact(GetProcessHeap(), 0); }

std::size_t physical_memory() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

int usable_cores() { return hardware_threads(); }

void lower_this_thread(int steps) { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_NORMAL - steps); }

bool errors_go_to_terminal() { return GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_CHAR; }

fs::path core_library_file() {
  constexpr DWORD longest_path = 32'768;
  HMODULE library = nullptr;
  GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, &anchor, &library);
  std::wstring name(longest_path, L'\0');
  name.resize(GetModuleFileNameW(library, name.data(), longest_path));
  return name;
}

fs::path user_cache_folder() {
  const wchar_t* folder = _wgetenv(L"LOCALAPPDATA");
  return folder != nullptr ? fs::path(folder) : fs::temp_directory_path();
}

void* library_function(const fs::path& library, const char* name, std::string& failure) {
  HMODULE loaded = LoadLibraryW(library.c_str());
  void* function = loaded != nullptr ? reinterpret_cast<void*>(GetProcAddress(loaded, name)) : nullptr;
  if (function == nullptr) failure = last_error().message();
  return function;
}

// For PowerShell.
std::string quoted_for_shell(const std::string& word) { return in_single_quotes(word, R"(_-/\=)", "''"); }

#else

namespace {

std::error_code last_error() { return {errno == EDQUOT ? ENOSPC : errno, std::generic_category()}; }

/// `transfer` is pread or pwrite.
template <typename Byte, typename Transfer>
std::error_code transfer_all(int descriptor, std::uint64_t place, std::span<Byte> bytes, Transfer transfer) {
  while (!bytes.empty()) {
    const ssize_t done = transfer(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(place));
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) return done < 0 ? last_error() : std::make_error_code(std::errc::io_error);
    bytes = bytes.subspan(done);
    place += done;
  }
  return {};
}

}  // namespace

std::optional<FileIdentity> identity_of(const fs::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return std::nullopt;
  return FileIdentity(status.st_dev, status.st_ino);
}

SystemFile::SystemFile(const fs::path& file, Open how, std::error_code& error) {
  const int flags = O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW | (how == Open::new_or_existing ? 0 : O_EXCL);
  handle_ = open(file.c_str(), flags, how == Open::temporary ? 0600 : 0666);
  error = handle_ == -1 ? last_error() : std::error_code();
  if (!error && how == Open::temporary) unlink(file.c_str());
}

SystemFile::~SystemFile() {
  if (handle_ != -1) close(static_cast<int>(handle_));
}

std::error_code SystemFile::write(std::uint64_t place, std::span<const std::byte> bytes) const {
  return transfer_all(static_cast<int>(handle_), place, bytes, pwrite);
}

std::error_code SystemFile::read(std::uint64_t place, std::span<std::byte> bytes) const {
  return transfer_all(static_cast<int>(handle_), place, bytes, pread);
}

std::error_code SystemFile::sync() const {
  // EINVAL: this file system cannot sync.
  return fsync(static_cast<int>(handle_)) == 0 || errno == EINVAL ? std::error_code() : last_error();
}

bool SystemFile::try_lock(Lock kind) const {
  const int operation = kind == Lock::exclusive ? LOCK_EX : LOCK_SH;
  return flock(static_cast<int>(handle_), operation | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::optional<FileIdentity> SystemFile::identity() const {
  struct stat status{};
  if (fstat(static_cast<int>(handle_), &status) != 0) return std::nullopt;
  return FileIdentity(status.st_dev, status.st_ino);
}

void prepare_process() {
  // A file size limit then fails the write, which is reported like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  for (const char* name : thread_variables) setenv(name, "1", 1);
#ifdef __GLIBC__
  // Blocks of a few megabytes come and go all the time. Mapping each afresh costs a page fault
  // for every 4 kB.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  mallopt(M_TOP_PAD, 16 << 20);
#endif
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

std::size_t physical_memory() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

int usable_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return hardware_threads();
}

void lower_this_thread([[maybe_unused]] int steps) {
#ifdef __linux__
  [[maybe_unused]] const int level = nice(6 * steps);  // for one thread on Linux
#elif defined(__APPLE__)
  if (steps > 0) pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
#endif
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

fs::path core_library_file() {
  Dl_info library{};
  dladdr(&anchor, &library);
  return library.dli_fname;
}

fs::path user_cache_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache != '\0') return cache;
  const char* home = std::getenv("HOME");
  return fs::path(home != nullptr ? home : "") / ".cache";
}

void* library_function(const fs::path& library, const char* name, std::string& failure) {
  void* loaded = dlopen(library.c_str(), RTLD_LAZY);
  void* function = loaded != nullptr ? dlsym(loaded, name) : nullptr;
  if (function == nullptr) failure = dlerror();
  return function;
}

std::string quoted_for_shell(const std::string& word) { return in_single_quotes(word, "_-./:,=", R"('\'')"); }

#endif

}  // namespace hiclens
