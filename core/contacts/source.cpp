#include "contacts/source.hpp"

#include <format>
#include <ranges>

#include "contacts/derived_maps.hpp"

namespace hiclens {
namespace {

constexpr Bp default_resolution = 40'000;

class ListSource final : public ContactSource {
 public:
  ListSource(SourceInfo info, Contacts contacts)
      : ContactSource(std::move(info)), contacts_(std::move(contacts)) {}

  [[nodiscard]] const Contacts* contacts() const override { return &contacts_; }
  [[nodiscard]] std::size_t bytes() const override { return contacts_.capacity() * sizeof(Contact); }

 private:
  [[nodiscard]] MapPtr read(Bp resolution, Values /*values*/, const Job& job) const override {
    return bin_contacts(contacts_, Bins(info().genome, resolution), job);
  }

  Contacts contacts_;
};

class MapSource final : public ContactSource {
 public:
  MapSource(SourceInfo info, MapPtr map, MapPtr predicted)
      : ContactSource(std::move(info)), map_(std::move(map)), predicted_(std::move(predicted)) {}

  [[nodiscard]] std::size_t bytes() const override {
    return map_->bytes() + (predicted_ ? predicted_->bytes() : 0);
  }

 private:
  [[nodiscard]] MapPtr read(Bp /*resolution*/, Values values, const Job& /*job*/) const override {
    return values == Values::stored && predicted_ ? predicted_ : map_;
  }

  MapPtr map_;
  MapPtr predicted_;
};

}  // namespace

std::optional<Bp> ContactSource::base_for(Bp resolution) const {
  if (info_.resolutions.empty()) return resolution;
  for (const Bp stored : info_.resolutions | std::views::reverse) {
    if (resolution >= stored && resolution % stored == 0) return stored;
  }
  return std::nullopt;
}

Bp ContactSource::own_resolution() const {
  return info_.resolutions.empty() ? default_resolution : info_.resolutions.front();
}

MapPtr ContactSource::map(Bp resolution, const Job& job, Values values) const {
  const auto base = base_for(resolution);
  if (!base) {
    const Bp finest = own_resolution();
    refuse_file(
        info_.where(),
        std::format("its bins of {} cannot be summed into bins of {}", format_bp(finest),
                    format_bp(resolution)),
        std::format("Choose a multiple, such as {}", format_bp(((resolution / finest) + 1) * finest)));
  }
  return coarsened(read(reads_multiples() ? resolution : *base, values, job), resolution);
}

SourcePtr source_of_contacts(SourceInfo info, Contacts contacts) {
  contacts.shrink_to_fit();
  return std::make_shared<ListSource>(std::move(info), std::move(contacts));
}

SourcePtr source_of_map(SourceInfo info, MapPtr map, MapPtr predicted) {
  info.genome = map->bins().shared_genome();
  info.resolutions = {map->bins().resolution()};
  return std::make_shared<MapSource>(std::move(info), std::move(map), std::move(predicted));
}

void require_raw_counts(const SourceInfo& source, std::string_view purpose) {
  if (!source.bare_prediction) return;
  refuse_file(
      source.where(),
      std::format("it is a prediction that has lost its raw counts, and {} needs raw counts", purpose),
      "Give the cell itself, or the enhanced file as HiCLens wrote it");
}

void refuse_fractions(const SourceInfo& source, std::string_view purpose) {
  require_raw_counts(source, purpose);
  refuse_file(source.where(),
              std::format("its values are not whole numbers, and {} needs raw counts", purpose),
              "Give the map as it was before balancing or imputation");
}

}  // namespace hiclens
