#pragma once

// What every Qt Test class shares. Few executables keep the build short, so classes register
// themselves, and `PROGRAM CLASS [Qt Test's arguments]` runs one.

#include <QTemporaryDir>
#include <QTest>

#include <filesystem>
#include <functional>

#include "io/cells/catalog.hpp"
#include "support/synthetic.hpp"

namespace hiclens::test {

namespace fs = std::filesystem;

bool register_suite(const char* name, QObject* (*make)()) noexcept;
int run_suite(int argc, char** argv);

template <typename Suite>
QObject* make_suite() {
  return new Suite;
}

#define HICLENS_SUITE(Class)                       \
  [[maybe_unused]] const bool registered_##Class = \
      hiclens::test::register_suite(#Class, hiclens::test::make_suite<Class>)

/// A file of the real data beside the checkout.
[[nodiscard]] fs::path shared_data(const std::string& name);

/// Without it, the program ends with the status by which ctest knows that a test was skipped.
[[nodiscard]] bool has_shared_data();

#define REQUIRE_SHARED_DATA() \
  if (!hiclens::test::has_shared_data()) QSKIP("Skipped: there is no ../shared/data beside the checkout.")

/// Fails unless `text` holds `part`, and then shows both.
#define VERIFY_HOLDS(text, part)                                              \
  do {                                                                        \
    const std::string& whole_text = (text);                                   \
    QVERIFY2(whole_text.find(part) != std::string::npos, whole_text.c_str()); \
  } while (false)

/// The message of the UserError that `action` throws; empty if it throws none.
[[nodiscard]] std::string refusal(const std::function<void()>& action);

/// A folder that is removed with all that is in it.
class Scratch {
 public:
  [[nodiscard]] fs::path operator/(const std::string& name) const { return path() / name; }
  [[nodiscard]] fs::path path() const { return folder_.path().toStdString(); }

  /// Returns the new file's path. Folders on the way are made.
  fs::path write(const std::string& name, std::string_view bytes) const;  // NOLINT(modernize-use-nodiscard)
  /// A synthetic cell as a tab-separated table, or with a name ending in .cool as that, at 40 kb.
  fs::path write_cell(const std::string& name,
                      const CellPlan& plan = {}) const;  // NOLINT(modernize-use-nodiscard)
  [[nodiscard]] std::string write_sizes(const CellPlan& plan = {}) const;

  /// Every file and folder in it, hidden ones too, sorted.
  [[nodiscard]] std::vector<std::string> contents() const;

 private:
  QTemporaryDir folder_;
};

[[nodiscard]] std::string read_file(const fs::path& file);

/// Throws the first problem, if there is one.
[[nodiscard]] std::vector<CellEntry> cells_of(const fs::path& input, const ImportOptions& options = {});
[[nodiscard]] SourcePtr open_cell(const fs::path& input, const ImportOptions& options = {});
[[nodiscard]] Pixels pixels_of(const fs::path& input, Bp resolution = 40'000,
                               const ImportOptions& options = {}, Values values = Values::raw);

}  // namespace hiclens::test
