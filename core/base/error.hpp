#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hiclens {

/// A fault that the user can mend. The message is complete: what, why, and what to do.
class UserError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The input is ambiguous. The window asks; the command line names the option that answers.
class Question : public UserError {
 public:
  enum class Topic : std::uint8_t { assembly, overruns, columns, cells, bin_size, chromosome, ploidy };

  Question(Topic topic, const std::string& message) : UserError(message), topic_(topic) {}

  [[nodiscard]] Topic topic() const { return topic_; }

 private:
  Topic topic_;
};

/// The file holds something other than contacts. In a folder of cells it is passed over and listed.
class NotContacts : public UserError {
 public:
  using UserError::UserError;
};

/// The file has no rows. As one chromosome of a cell it is no fault.
class EmptyFile : public UserError {
 public:
  using UserError::UserError;
};

/// An output cannot be written. Unlike a bad cell, this stops a batch.
class WriteError : public UserError {
 public:
  using UserError::UserError;
};

/// Thrown through a job whose stop token was set.
class Cancelled : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "Cancelled."; }
};

/// A message for an exception that is not a UserError.
inline std::string describe_unexpected(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
    return "There is not enough memory for this. Close other programs, or choose a coarser resolution.";
  const std::string what = error.what();
  return "Something went wrong inside HiCLens: " + what.substr(0, what.find('\n'));
}

/// "file: cause. Remedy."
inline std::string about_file(const std::filesystem::path& file, std::string_view cause,
                              std::string_view remedy) {
  return file.string().append(": ").append(cause).append(". ").append(remedy).append(".");
}

[[noreturn]] inline void refuse_file(const std::filesystem::path& file, std::string_view cause,
                                     std::string_view remedy) {
  throw UserError(about_file(file, cause, remedy));
}

[[noreturn]] inline void refuse_damaged(const std::filesystem::path& file, std::string_view detail) {
  refuse_file(file, std::string("the file is cut short or damaged (").append(detail).append(")"),
              "Copy or download it again");
}

}  // namespace hiclens
