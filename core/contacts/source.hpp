#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "contacts/contact_list.hpp"
#include "contacts/contact_map.hpp"
#include "contacts/import_report.hpp"

namespace hiclens {

/// How a stored prediction was made.
struct Prediction {
  std::string method;
  std::map<std::string, double> parameters;
  std::string model_hash;
  Bp resolution = 0;
  /// Zero: the method's default reach.
  Bp max_distance = 0;
  /// How many cells it drew on; zero for a method that takes each alone.
  std::size_t cohort = 0;
  /// Labels went into it, so it is no evidence for them.
  bool within_labels = false;
  /// The name of the cell that it was made from, once it has been read from a file.
  std::string cell;
  /// The region that the method was run in; empty for the whole genome.
  std::string only_in;
  /// The name of the bulk map that it was given, if any.
  std::string bulk;
  std::uint64_t seed = 0;
};

struct SourceInfo {
  std::string name;
  std::filesystem::path file;
  std::string format;
  GenomePtr genome;
  /// Stored bin sizes, finest first. Empty for exact positions, which bin at any size.
  std::vector<Bp> resolutions;
  ImportReport report;
  /// Set for a file that HiCLens enhanced.
  std::optional<Prediction> prediction;
  /// Set instead if the raw counts have been lost, as by `cooler zoomify`. It can only be viewed and scored.
  std::optional<Prediction> bare_prediction;
  /// A cooler's own metadata, as JSON.
  std::string metadata;
  /// The sum of several cells' raw counts.
  bool is_pool = false;
  /// Its stored weights are HiCLens's own: one over the visibility of its stored values.
  bool has_visibility = false;

  /// Whether it has exact positions, or bins that can be summed to `resolution`.
  [[nodiscard]] bool offers(Bp resolution) const {
    return resolutions.empty() ||
           std::ranges::any_of(resolutions, [&](Bp stored) { return resolution % stored == 0; });
  }
  /// What to name in a message: its file, or the name of a pool.
  [[nodiscard]] std::filesystem::path where() const {
    return file.empty() ? std::filesystem::path(name) : file;
  }
};

/// A prediction keeps the counts that it was made from; in any other source the two are the same.
enum class Values : std::uint8_t { raw, stored };

/// A cell, a pool of cells or a bulk map, at any resolution that it can give.
class ContactSource {
 public:
  explicit ContactSource(SourceInfo info) : info_(std::move(info)) {}
  virtual ~ContactSource() = default;
  ContactSource(const ContactSource&) = delete;
  ContactSource& operator=(const ContactSource&) = delete;

  [[nodiscard]] const SourceInfo& info() const { return info_; }

  /// Its finest stored resolution, or 40 kb for exact positions.
  [[nodiscard]] Bp own_resolution() const;

  /// Refuses a resolution that is no multiple of a stored one.
  [[nodiscard]] MapPtr map(Bp resolution, const Job& job, Values values = Values::raw) const;

  /// The contacts at their exact positions, if the source has them.
  [[nodiscard]] virtual const Contacts* contacts() const { return nullptr; }
  /// The weights stored for `resolution`, as factors, NaN for masked bins. Empty if there are none.
  [[nodiscard]] virtual std::vector<double> stored_weights(Bp /*resolution*/) const { return {}; }
  /// Memory held, for caches.
  [[nodiscard]] virtual std::size_t bytes() const = 0;

 protected:
  /// `resolution` is a stored one, or any if none is.
  [[nodiscard]] virtual MapPtr read(Bp resolution, Values values, const Job& job) const = 0;
  /// Whether `read` also takes multiples of the stored resolutions.
  [[nodiscard]] virtual bool reads_multiples() const { return false; }

 private:
  [[nodiscard]] std::optional<Bp> base_for(Bp resolution) const;

  SourceInfo info_;
};

using SourcePtr = std::shared_ptr<const ContactSource>;

[[nodiscard]] SourcePtr source_of_contacts(SourceInfo info, Contacts contacts);

/// Fills in the genome and resolution of `info` from `map`. `predicted` is what was made from it, if
/// anything.
[[nodiscard]] SourcePtr source_of_map(SourceInfo info, MapPtr map, MapPtr predicted = nullptr);

/// Refuses a prediction without its raw counts. `purpose` completes "… needs raw counts".
void require_raw_counts(const SourceInfo& source, std::string_view purpose);

/// Refuses values that are not whole counts. `purpose` completes "… needs raw counts".
[[noreturn]] void refuse_fractions(const SourceInfo& source, std::string_view purpose);

}  // namespace hiclens
