#pragma once

#include <memory>

#include "io/cells/catalog.hpp"
#include "jobs/declare/common_options.hpp"

namespace hiclens {

class Run;

struct JobName {
  /// Of its command.
  const char* command;
  const char* summary;
};

/// What a job has done.
struct Report {
  /// A sentence or two, such as what was written.
  std::string outcome;
  /// What a command prints as its result: as text or, with --json, as this.
  std::string text;
  Json json = Json::object();
};

/// Any job, as a value. A job is plain data that derives from CommonOptions and has
///
///     static constexpr JobName name;
///     void declare(FieldList& fields);
///     Report run(Run& run) const;
///
/// An analysis, whose result the window keeps, has in place of `run`
///
///     using Result = …;
///     Result compute(Run& run) const;
///     Report write(const Result& result, Run& run) const;
///     static std::string stored(const Result& result);
///     static Result restored(const std::string& text);
///
/// A job may also have `void complete()`, which fills in what follows from its files.
class AnyJob {
 public:
  template <std::derived_from<CommonOptions> Declared>
  AnyJob(Declared job) : job_(std::make_unique<Holder<Declared>>(std::move(job))) {}
  AnyJob(const AnyJob& other) : job_(other.job_->copy()) {}
  AnyJob(AnyJob&&) = default;
  AnyJob& operator=(AnyJob other) noexcept {
    job_ = std::move(other.job_);
    return *this;
  }

  [[nodiscard]] JobName name() const { return job_->name(); }
  [[nodiscard]] CommonOptions& common() { return job_->common(); }
  [[nodiscard]] const CommonOptions& common() const { return job_->common(); }
  /// They last as long as this job. Declare them again after a change, which may decide what applies.
  [[nodiscard]] FieldList fields(InputFacts facts = {}) const { return job_->fields(facts); }
  template <typename Declared>
  [[nodiscard]] const Declared& as() const {
    return dynamic_cast<const Holder<Declared>&>(*job_).job;
  }

  void complete() { job_->complete(); }
  [[nodiscard]] Report run(Run& run) const { return job_->run(run); }

  /// The fields of `value`, which has `declare`, each with the value that it has in a new one.
  template <typename Declared>
  [[nodiscard]] static FieldList fields_of(Declared& value, InputFacts facts = {}) {
    static const std::vector<Json> initial = [] {
      Declared fresh;
      FieldList fields;
      fresh.declare(fields);
      std::vector<Json> values;
      for (const Field& field : fields) values.push_back(field.get());
      return values;
    }();
    FieldList fields(facts);
    value.declare(fields);
    for (auto next = initial.begin(); Field& field : fields) field.initial = *next++;
    return fields;
  }

 private:
  struct Interface {
    virtual ~Interface() = default;
    [[nodiscard]] virtual std::unique_ptr<Interface> copy() const = 0;
    [[nodiscard]] virtual JobName name() const = 0;
    virtual CommonOptions& common() = 0;
    virtual FieldList fields(InputFacts facts) = 0;
    virtual void complete() = 0;
    virtual Report run(Run& run) const = 0;
  };

  template <typename Declared>
  struct Holder final : Interface {
    explicit Holder(Declared value) : job(std::move(value)) {}
    [[nodiscard]] std::unique_ptr<Interface> copy() const override { return std::make_unique<Holder>(job); }
    [[nodiscard]] JobName name() const override { return Declared::name; }
    CommonOptions& common() override { return job; }
    FieldList fields(InputFacts facts) override { return fields_of(job, facts); }
    void complete() override {
      if constexpr (requires { job.complete(); }) job.complete();
    }
    Report run(Run& run) const override {
      if constexpr (requires { typename Declared::Result; }) {
        return job.write(job.compute(run), run);
      } else {
        return job.run(run);
      }
    }

    Declared job;
  };

  std::unique_ptr<Interface> job_;
};

}  // namespace hiclens
