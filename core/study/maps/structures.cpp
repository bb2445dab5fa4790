#include "study/maps/structures.hpp"

#include <format>

#include "base/error.hpp"
#include "io/structures/structure_files.hpp"

namespace hiclens {
namespace {

/// 3DMax is given about this many beads if no resolution is asked for.
constexpr Bp usual_beads = 250;
constexpr std::size_t most_polymer_contacts = 20'000'000;

Contacts contacts_of(const ContactSource& source, Bp resolution, const Job& job) {
  if (source.contacts() != nullptr) return *source.contacts();
  const MapPtr map = source.map(resolution, job);
  Contacts contacts;
  stream_pixels(*map, map->bins().all(), map->bins().all(), job, [&](const Pixels& pixels) {
    for (const Pixel& pixel : pixels) {
      const Region first = map->bins().region_of(pixel.row);
      const Region second = map->bins().region_of(pixel.column);
      if (pixel.value <= 0) continue;
      contacts.push_back({first.chromosome, static_cast<std::int32_t>((first.start + first.end) / 2),
                          second.chromosome, static_cast<std::int32_t>((second.start + second.end) / 2),
                          static_cast<float>(pixel.value)});
    }
    if (contacts.size() > most_polymer_contacts)
      throw UserError("This map is too deep to be a single cell. Use 3DMax, or a coarser resolution.");
  });
  return contacts;
}

Reconstruction fit(MapStore& store, const StructureRequest& request, const StructurePreview& preview,
                   const Job& job) {
  const StructurePlan& plan = request.plan;
  if (plan.replicates < 1 || plan.replicates > StructurePlan::most_replicates || plan.resolution < 0) {
    throw UserError(std::format("A structure takes 1 to {} replicates.", StructurePlan::most_replicates));
  }
  const Subject& subject = *request.source.subject;
  const Genome& genome = *subject.info.genome;
  std::vector<Bp> offered = viewing_resolutions(subject.info);
  if (plan.method == StructureMethod::polymer) {
    const Bp read_at = plan.resolution > 0 ? plan.resolution : offered.front();
    std::erase_if(offered, [&](Bp size) {
      return size != read_at && !subject.info.resolutions.empty() && size % read_at != 0;
    });
    if (offered.empty()) offered.push_back(read_at);
    return fold_polymer(contacts_of(*store.source(subject, job.quiet()), read_at, job.quiet()), genome, plan,
                        offered, preview, job);
  }
  MapSpec source = request.source;
  source.resolution = plan.resolution;
  if (source.resolution == 0) {
    const Region region = plan.region.empty() ? Region{0, 0, subject.summary.covered_length / 4}
                                              : parse_region(genome, plan.region);
    source.resolution = resolution_for_view(offered, region.end - region.start, subject.summary, usual_beads);
  }
  const auto panel = store.panel(source, job.part(0, 0.05));
  return fit_3dmax(*panel->values, panel->reach, plan, preview, job.part(0.05, 1));
}

}  // namespace

std::shared_ptr<const Reconstruction> compute_structure(MapStore& store, const StructureRequest& request,
                                                        const StructurePreview& preview, const Job& job) {
  return store.structures().get(request.id, job, [&]() -> std::shared_ptr<const Reconstruction> {
    if (auto saved = request.recall ? request.recall() : nullptr) return saved;
    return std::make_shared<Reconstruction>(request.file.empty()
                                                ? fit(store, request, preview, job)
                                                : Reconstruction{{read_3dg(request.file, job)}});
  });
}

}  // namespace hiclens
