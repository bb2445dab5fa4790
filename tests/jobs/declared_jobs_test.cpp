#include <format>

#include "cli/parsing.hpp"
#include "cli/reference.hpp"
#include "jobs/declare/visitors.hpp"
#include "jobs/registry.hpp"
#include "study/project/project_file.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

/// One that the field may hold, within its limits.
Json random_value(const Field& field, Random& random) {
  const std::array texts{"chr2", "a b", "-x", "it's $(a) \"细胞\"", "=1+1", "all"};
  const double least = std::max(field.least, 1e-3);
  const double most = std::min(field.most, least + 40);
  const auto one = [&]() -> Json {
    switch (field.type) {
      case Field::Type::flag:
        return uniform_below(random, 2) == 0;
      case Field::Type::whole:
        return std::llround(uniform(random, std::ceil(least), std::floor(most)));
      case Field::Type::number:
        return uniform(random, least, most);
      case Field::Type::size:
        return (1 + uniform_below(random, 900)) * (uniform_below(random, 2) == 0 ? 1 : 1000);
      case Field::Type::choice:
        return field.choices[uniform_below(random, std::ssize(field.choices))].name;
      case Field::Type::text:
        return texts.at(uniform_below(random, std::ssize(texts)));
      default:
        return std::format("/data/file {}.{}", uniform_below(random, 1000),
                           uniform_below(random, 8) == 0 ? "3dg" : "cool");
    }
  };
  if (!field.is_list) return one();
  Json list = Json::array();
  for (auto left = field.count > 0 ? field.count : 1 + uniform_below(random, 3); left > 0; --left)
    list.push_back(one());
  return list;
}

/// A job is changed through its fields, even a constant one.
AnyJob copy_to_change(const AnyJob& job) { return job; }

/// About a third of its fields are set, and only those that apply.
AnyJob random_job(const AnyJob& fresh, Random& random) {
  const AnyJob job = copy_to_change(fresh);
  for (const Field& first : job.fields()) {
    // The limits of a method's settings depend on the method, which has been set by then.
    if (uniform_below(random, 3) != 0) continue;
    const FieldList now = job.fields();
    first.set(random_value(*now.find(first.name), random));
  }
  return without_idle_fields(job);
}

std::string values_of(const AnyJob& job) {
  Json values;
  for (const Field& field : job.fields()) values[field.name] = field.get();
  return json_text(values);
}

constexpr int draws = 40;

class DeclaredJobsTest : public QObject {
  Q_OBJECT

 private slots:
  void a_job_is_the_same_after_its_command_is_parsed_and_after_it_is_saved() {
    const Scratch scratch;
    Random random(1);
    for (const AnyJob& fresh : all_jobs()) {
      for (int draw = 0; draw < draws; ++draw) {
        const AnyJob job = random_job(fresh, random);
        std::vector<std::string> words = words_of(job.fields());
        words.insert(words.begin(), job.name().command);
        QCOMPARE(values_of(cli::parse_call(words).job.value()), values_of(job));

        AnyJob loaded = fresh;
        restore(loaded, saved(job));
        QCOMPARE(values_of(loaded), values_of(job));
        if (draw > 2) continue;
        write_project(scratch / "p.hiclens", {.batches = {{saved(job)}}});
        loaded = fresh;
        restore(loaded, read_project(scratch / "p.hiclens").batches.at(0).job);
        QCOMPARE(values_of(loaded), values_of(job));
      }
    }
  }

  void a_field_that_applies_changes_the_key_and_the_provenance() {
    Random random(2);
    for (const AnyJob& fresh : all_jobs()) {
      std::set<std::string> untried;
      for (const Field& field : fresh.fields()) untried.insert(field.name);
      for (int draw = 0; draw < 100 * draws && !untried.empty(); ++draw) {
        const AnyJob job = random_job(fresh, random);
        for (const Field& field : job.fields()) {
          if (!field.has_effect || (!untried.contains(field.name) && draw > 1)) continue;
          const AnyJob changed = copy_to_change(job);
          changed.fields().find(field.name)->set(random_value(field, random));
          if (values_of(changed) == values_of(job)) continue;
          // Where a result is written is no part of it.
          const bool counts = field.type != Field::Type::output;
          const std::string where = std::format("{} {}", job.name().command, field.name);
          QVERIFY2((key_of(changed, Scope::whole_job) != key_of(job, Scope::whole_job)) == counts,
                   where.c_str());
          QVERIFY2(
              (provenance_of(changed, Scope::whole_job) != provenance_of(job, Scope::whole_job)) == counts,
              where.c_str());
          untried.erase(field.name);
        }
      }
      // Some shared options never apply to a job, such as --device to info.
      std::erase_if(untried, [&](const std::string& name) {
        const Field field = *fresh.fields().find(name);
        return field.section == "Shared options" && !field.has_effect;
      });
      QCOMPARE(listed({untried.begin(), untried.end()}), "");
    }
  }

  void a_changed_file_changes_the_key_but_its_folder_is_not_recorded() {
    const Scratch scratch;
    const std::string bulk = scratch.write("bulk.cool", "one");
    const AnyJob job =
        cli::parse_call({"enhance", "cells", "--method", "scrabble", "--bulk", bulk}).job.value();
    const std::string before = key_of(job, Scope::one_cell);
    scratch.write("bulk.cool", "another");
    QVERIFY(key_of(job, Scope::one_cell) != before);
    QCOMPARE(provenance_of(job, Scope::one_cell)["bulk"].get<std::string>(), "bulk.cool");
  }

  void an_option_without_effect_is_refused_or_noted() {
    const auto check = [](const std::vector<std::string>& words) {
      std::string notes;
      const std::string refused =
          refusal([&] { notes = listed(cli::parse_call(words).job.value().fields().check()); });
      return refused + notes;
    };
    VERIFY_HOLDS(check({"structure", "a.3dg", "--region", "chr2"}), "--region applies only");
    VERIFY_HOLDS(check({"track", "a.cool", "--kind", "coverage", "--balanced"}), "--balanced applies only");
    VERIFY_HOLDS(check({"enhance", "a.cool", "--only-in", "chr2"}), "--only-in applies only");
    VERIFY_HOLDS(check({"cluster", "cells", "--max-distance", "1Mb"}), "only with a method");
    VERIFY_HOLDS(check({"convert", "a.hiclens", "--genome", "mm10"}), "A project keeps");
    VERIFY_HOLDS(check({"convert", "a.cool", "--seed", "3"}), "Note: --seed changes nothing");
    VERIFY_HOLDS(check({"cluster", "cells", "-k", "99999999999"}), "between 1 and 200");
    QCOMPARE(check({"enhance", "cells", "--method", "pooled", "--seed", "3", "--within-labels"}), "");
  }

  void the_manual_has_the_current_reference() {
    // hiclens-cli --reference > docs/command-reference.md
    QVERIFY(read_file(fs::path(HICLENS_SOURCE_DIR) / "docs/command-reference.md") ==
            cli::command_reference());
  }
};

HICLENS_SUITE(DeclaredJobsTest);

}  // namespace

}  // namespace hiclens::test

#include "declared_jobs_test.moc"
