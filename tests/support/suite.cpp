#include "support/suite.hpp"

#include <format>
#include <iostream>

#include "base/files.hpp"
#include "jobs/batch/map_writer.hpp"

namespace hiclens::test {
namespace {

std::map<std::string, QObject* (*)()>& suites() {
  static std::map<std::string, QObject* (*)()> registered;
  return registered;
}

constexpr int skipped_status = 77;
bool has_skipped = false;

}  // namespace

bool register_suite(const char* name, QObject* (*make)()) noexcept {
  return suites().emplace(name, make).second;
}

int run_suite(int argc, char** argv) {
  if (argc < 2 || !suites().contains(argv[1])) {
    for (const auto& [name, make] : suites()) std::cout << name << '\n';
    return 2;
  }
  const std::unique_ptr<QObject> suite(suites().at(argv[1])());
  const int failed = QTest::qExec(suite.get(), argc - 1, argv + 1);
  if (failed > 0) return 1;
  return has_skipped ? skipped_status : 0;
}

bool has_shared_data() {
  has_skipped = !fs::exists(shared_data(""));
  return !has_skipped;
}

fs::path shared_data(const std::string& name) {
  return fs::path(HICLENS_SOURCE_DIR).parent_path() / "shared" / "data" / name;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const UserError& error) {
    return error.what();
  }
  return {};
}

fs::path Scratch::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories((*this / name).parent_path());
  write_file(*this / name, bytes);
  return *this / name;
}

fs::path Scratch::write_cell(const std::string& name, const CellPlan& plan) const {
  if (name.ends_with(".cool")) {
    fs::create_directories((*this / name).parent_path());
    write_map(*this / name, {{.values = synthetic_map(plan)}, {{"cell", "synthetic"}}}, {});
    return *this / name;
  }
  std::string text;
  for (const Contact& contact : synthetic_contacts(plan)) {
    text += std::format("{}\t{}\t{}\t{}\n", plan.chromosomes[contact.chromosome1].name, contact.position1 + 1,
                        plan.chromosomes[contact.chromosome2].name, contact.position2 + 1);
  }
  return write(name, text);
}

std::string Scratch::write_sizes(const CellPlan& plan) const {
  std::string text;
  for (const auto& [name, length] : plan.chromosomes) text += std::format("{}\t{}\n", name, length);
  return write("genome.sizes", text);
}

std::vector<std::string> Scratch::contents() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(path()))
    names.push_back(entry.path().lexically_relative(path()));
  std::ranges::sort(names);
  return names;
}

std::string read_file(const fs::path& file) { return read_bytes(file, 1 << 30); }

std::vector<CellEntry> cells_of(const fs::path& input, const ImportOptions& options) {
  Catalog catalog = find_cells({input}, options, {});
  for (const ImportProblem& problem : catalog.problems) {
    if (!problem.is_other_file) problem.rethrow();
  }
  return std::move(catalog.cells);
}

SourcePtr open_cell(const fs::path& input, const ImportOptions& options) {
  return cells_of(input, options).at(0).load({});
}

Pixels pixels_of(const fs::path& input, Bp resolution, const ImportOptions& options, Values values) {
  return all_pixels(*open_cell(input, options)->map(resolution, {}, values));
}

}  // namespace hiclens::test
