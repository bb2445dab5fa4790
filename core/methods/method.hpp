#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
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
struct Architecture;

struct MethodSettings {
  /// Every parameter of the method.
  ParameterValues parameters;
  std::shared_ptr<const Model> model;
  Hardware hardware;
  /// For methods over many cells: the cells, a bulk map on their bins or null, and what will be asked for.
  std::shared_ptr<const CellStack> cells;
  MapPtr bulk;
  BinCount reach = 0;
  BinRange region{0, max_bins};
  std::uint64_t seed = 0;
};

/// A method that is ready to predict. Immutable, and safe to use from many threads.
class Fit {
 public:
  Fit() = default;
  virtual ~Fit() = default;
  Fit(const Fit&) = delete;
  Fit& operator=(const Fit&) = delete;

  /// A cell's profile must cover this many diagonals beyond the reach.
  static constexpr BinCount context_distances = 48;

  /// Expected contacts at the cell's own depth, for `rows` of one chromosome and distances from 1
  /// to below `reach`. Zero in gaps and past the chromosome's end. The chromosome has contacts.
  /// The result does not depend on how a chromosome is cut into `rows`.
  [[nodiscard]] virtual Band predict(const CellProfile& cell, BinRange rows, BinCount reach,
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

/// How a method's network is trained.
struct Trainer {
  /// What the network learns to predict.
  enum class Target : std::uint8_t { hidden_contacts, undone_thinning };
  enum class Discriminator : std::uint8_t { none, optional, usual };

  Target target = Target::hidden_contacts;
  Discriminator discriminator = Discriminator::none;
  /// The VGG of its loss: 19, 16, or 0 for none.
  int vgg_depth = 0;
  /// Whether the user chooses the size of a new network.
  bool has_architecture = false;
  std::function<Model(const Architecture&, std::uint64_t seed)> untrained;
  /// Refuses weights that are not its network's.
  std::function<void(const Model&)> check;

  [[nodiscard]] const char* validation_measure() const {
    return target == Target::hidden_contacts ? "held-out bits" : "PSNR";
  }
};

struct Method {
  enum class Origin : std::uint8_t {
    own,
    /// What every evaluation sets the others against.
    baseline,
    /// A reproduction of another group's method.
    published
  };

  std::string name;
  std::string label;
  std::string summary;
  std::vector<Parameter> parameters;
  Origin origin = Origin::own;
  /// Its time for a cell in Evaluate, relative to Lens. Only the order counts.
  double cost = 1;
  /// The method whose trained model it runs; empty if it needs none. A model takes whole counts only.
  std::string model;
  /// Set if it has a model of its own.
  std::optional<Trainer> trainer;
  /// What takes its place for a group or a thinned cell, which has no other cells to draw on. Empty if
  /// nothing can.
  std::string fallback;
  /// What shuffled contacts go through for the null of TAD boundaries. Empty: they stay raw.
  std::string null_method;
  /// It uses the other cells too.
  bool many_cells = false;
  /// It says which zeros are structural.
  bool calls_zeros = false;
  /// Its result for a region is not a cut from its result for the genome.
  bool depends_on_region = false;
  bool takes_bulk = false;
  bool uses_seed = false;
  /// It can compute on a GPU.
  bool uses_device = false;
  FitPtr (*prepare)(const MethodSettings&, const Job&) = nullptr;

  [[nodiscard]] bool is_published() const { return origin == Origin::published; }

  /// `given` with defaults filled in. Refuses unknown names and values out of range.
  [[nodiscard]] ParameterValues completed(const ParameterValues& given) const;
};

/// The default comes first, and the published ones last.
[[nodiscard]] std::span<const Method> methods();
/// Null if there is none.
[[nodiscard]] const Method* method_named(const std::string& name);
/// Refuses an unknown name.
[[nodiscard]] const Method& find_method(const std::string& name);

}  // namespace hiclens
