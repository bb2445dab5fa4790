#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analysis/cell_profile.hpp"
#include "contacts/band.hpp"
#include "methods/device.hpp"
#include "methods/model.hpp"

namespace hiclens {

/// Declared once; the form, the option, the help and the provenance derive from it.
struct Parameter {
  std::string name;
  std::string label;
  std::string help;
  double default_value;
  double minimum;
  double maximum;
  /// A switch is 0 or 1.
  enum class Kind : std::uint8_t { number, whole, on_off } kind = Kind::number;
  /// Names for the whole numbers from 0, if they stand for choices.
  std::vector<std::string> choices;
};

using ParameterValues = std::map<std::string, double>;

class CellStack;

struct MethodSettings {
  /// Every parameter of the method.
  ParameterValues parameters;
  std::shared_ptr<const Model> model;
  Hardware hardware;
  /// For methods over many cells: the cells, a bulk map on their bins or null, and what will be asked for.
  std::shared_ptr<const CellStack> cells;
  MapPtr bulk;
  Bin reach = 0;
  BinRange region{0, max_bins};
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

  enum class Scope : std::uint8_t {
    /// Any rows, in contacts.
    rows,
    /// Whole chromosomes only, in no units: each diagonal is then scaled to its raw total.
    chromosome,
    /// Any rows, with the whole genome taken as one chromosome, so trans pixels too.
    genome
  };
  [[nodiscard]] virtual Scope scope() const { return Scope::rows; }

  /// For each pixel of what `predict` gave, the chance that it could never be a contact, were it
  /// observed as zero. Nothing if the method makes no such calls.
  [[nodiscard]] virtual std::optional<Band> structural_chance(const CellProfile& /*cell*/,
                                                              const Band& /*predicted*/,
                                                              const Job& /*job*/) const {
    return std::nullopt;
  }
  /// Whether the cell is deep enough for those calls to mean anything.
  [[nodiscard]] virtual bool calls_are_reliable(const CellProfile& /*cell*/, Bin /*reach*/) const {
    return false;
  }

  /// Does the work that all cells share, which `predict` would otherwise do when it is first needed.
  virtual void complete(const Job& /*job*/) const {}
  /// The seconds that the whole cell will take on one thread, if that is known without trying.
  [[nodiscard]] virtual std::optional<double> seconds_for(const CellProfile& /*cell*/, Bin /*reach*/,
                                                          const Job& /*job*/) const {
    return std::nullopt;
  }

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
  /// It uses the other cells too.
  bool many_cells = false;
  /// It says which zeros are structural.
  bool calls_zeros = false;
  /// A reproduction of another group's method.
  bool published = false;
  /// Its result for a region is not a cut from its result for the genome.
  bool depends_on_region = false;
  bool takes_bulk = false;
  FitPtr (*prepare)(const MethodSettings&, const Job&) = nullptr;

  /// `given` with defaults filled in. Refuses unknown names and values out of range.
  [[nodiscard]] ParameterValues completed(const ParameterValues& given) const;
};

/// The default comes first, and the published ones last.
[[nodiscard]] std::span<const Method> methods();
[[nodiscard]] const Method& find_method(const std::string& name);

}  // namespace hiclens
