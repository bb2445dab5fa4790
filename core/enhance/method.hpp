#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analysis/cell_profile.hpp"
#include "contacts/band.hpp"
#include "enhance/device.hpp"
#include "enhance/model.hpp"

namespace hiclens {

/// Declared once; the form, the option, the help and the provenance derive from it.
struct Parameter {
  std::string name;
  std::string label;
  std::string help;
  double default_value;
  double minimum;
  double maximum;
};

using ParameterValues = std::map<std::string, double>;

struct MethodSettings {
  /// Every parameter of the method.
  ParameterValues parameters;
  std::shared_ptr<const Model> model;
  Hardware hardware;
};

/// A method that is ready to predict. Immutable, and safe to use from many threads.
class Fit {
 public:
  Fit() = default;
  virtual ~Fit() = default;
  Fit(const Fit&) = delete;
  Fit& operator=(const Fit&) = delete;

  /// A cell's profile must cover this many diagonals beyond the reach.
  static constexpr Bin context_distances = 48;

  /// Expected contacts at the cell's own depth, for `rows` of one chromosome and distances from 1
  /// to below `reach`. Zero in gaps and past the chromosome's end. The chromosome has contacts.
  /// The result does not depend on how a chromosome is cut into `rows`.
  [[nodiscard]] virtual Band predict(const CellProfile& cell, BinRange rows, Bin reach,
                                     const Job& job) const = 0;

  /// Where it computes, in plain words.
  [[nodiscard]] virtual std::string device() const { return "CPU"; }
};

using FitPtr = std::shared_ptr<const Fit>;

struct Method {
  std::string name;
  std::string label;
  std::string summary;
  std::vector<Parameter> parameters;
  /// It takes a trained model, and whole counts as that was trained on.
  bool learned = false;
  FitPtr (*prepare)(const MethodSettings&, const Job&) = nullptr;

  /// `given` with defaults filled in. Refuses unknown names and values out of range.
  [[nodiscard]] ParameterValues completed(const ParameterValues& given) const;
};

/// The default comes first.
[[nodiscard]] std::span<const Method> methods();
[[nodiscard]] const Method& find_method(const std::string& name);

}  // namespace hiclens
