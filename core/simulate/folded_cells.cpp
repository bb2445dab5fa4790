#include "simulate/folded_cells.hpp"

#include <algorithm>
#include <cmath>

#include "structure/polymer_energy.hpp"

namespace hiclens {
namespace {

constexpr double shortest_domain = 400'000;
constexpr double longest_domain = 1'400'000;
/// Of the boundaries that a type lacks, of its domains that change compartment, and of the boundaries that a
/// cell lacks.
constexpr double type_merges = 0.2;
constexpr double type_flips = 0.2;
constexpr double cell_merges = 0.1;
constexpr double noise_share = 0.01;
constexpr float domain_stiffness = 12;

Point4 random_step(Random& random, double size) {
  const auto draw = [&] { return static_cast<float>(normal(random, 0, size)); };
  return Point4{draw(), draw(), draw(), 0};
}

/// A cell's domain, as a run of its beads.
struct Blob {
  BinRange beads;
  int chain;
  bool active;
};

void add_backbone(PolymerEnergy& energy, Bin count, const std::function<int(Bin)>& chain_of) {
  for (Bin at = 0; at + 1 < count; ++at) {
    if (chain_of(at) == chain_of(at + 1))
      energy.restraints.push_back({at, at + 1, PolymerEnergy::backbone_stiffness});
  }
}

/// A pull to the centre that packs `count` beads about as tightly as contacts would.
float packing(std::size_t count) { return 60 / std::pow(static_cast<float>(count), 2.0F / 3); }

/// One point for each domain. Chromosomes keep to territories, and domains of one compartment to each other.
Points4 lay_out(const std::vector<Blob>& blobs, Random& random, const Job& job) {
  const auto count = static_cast<Bin>(blobs.size());
  Points4 centres;
  PolymerEnergy energy;
  energy.centring = packing(blobs.size());
  for (Bin at = 0; at < count; ++at) {
    const bool starts_chain = at == 0 || blobs[at].chain != blobs[at - 1].chain;
    centres.push_back(starts_chain ? random_step(random, 0.6 * std::cbrt(count))
                                   : centres.back() + random_step(random, 0.5));
    const auto other = static_cast<Bin>(uniform_below(random, at + 1));
    const auto near = static_cast<Bin>(at - uniform_below(random, std::min(at + 1, 12)));
    for (const Bin partner : {other, near}) {
      if (partner < at && blobs[partner].active == blobs[at].active &&
          blobs[partner].chain == blobs[at].chain)
        energy.restraints.push_back({partner, at, domain_stiffness});
    }
  }
  add_backbone(energy, count, [&](Bin at) { return blobs[at].chain; });
  energy.relax(centres, 60, job);
  return centres;
}

Contacts draw_contacts(const Structure& structure, const Pixels& touching, const FoldedCellsPlan& plan,
                       Random& random) {
  std::vector<double> weights;
  std::ranges::transform(touching, std::back_inserter(weights), &Pixel::value);
  const WeightedDraw draw(std::move(weights));
  const auto end_on = [&](Bin bead) {
    const auto [chain, start] = structure.loci[bead];
    const Bp position = std::min(start + uniform_below(random, plan.bead_size),
                                 plan.chromosomes[chain / plan.ploidy].length - 1);
    return std::tuple(chain / plan.ploidy, static_cast<std::int32_t>(position),
                      uniform(random) < 0.5 ? structure.chains[chain].homologue : Homologue::unknown);
  };
  Contacts contacts(plan.contacts);
  for (Contact& contact : contacts) {
    Pixel pair = touching[draw(random)];
    if (uniform(random) < noise_share)
      pair.column = static_cast<Bin>(uniform_below(random, std::ssize(structure.loci)));
    std::tie(contact.chromosome1, contact.position1, contact.homologue1) = end_on(pair.row);
    std::tie(contact.chromosome2, contact.position2, contact.homologue2) = end_on(pair.column);
    contact.order_ends();
  }
  return contacts;
}

}  // namespace

FoldedCells::FoldedCells(FoldedCellsPlan plan)
    : plan_(std::move(plan)),
      bins_(std::make_shared<Genome>("simulated", plan_.chromosomes), plan_.bead_size),
      types_(plan_.types) {
  Random random = random_stream(plan_.seed, 0);
  bool active = true;
  for (int chromosome = 0; chromosome < bins_.genome().size(); ++chromosome) {
    const BinRange whole = bins_.of(chromosome);
    for (Bin first = whole.begin; first < whole.end;) {
      const auto length = static_cast<Bin>(uniform(random, shortest_domain, longest_domain) /
                                           static_cast<double>(plan_.bead_size));
      const BinRange bins = whole.within({first, first + std::max(length, 2)});
      active = active != (uniform(random) < 0.35);
      for (std::vector<Domain>& domains : types_) {
        if (first > whole.begin && uniform(random) < type_merges) {
          domains.back().bins.end = bins.end;
        } else {
          domains.push_back({bins, active != (uniform(random) < type_flips)});
        }
      }
      first = bins.end;
    }
  }
}

std::vector<Bin> FoldedCells::boundaries(int type) const {
  std::vector<Bin> firsts;
  for (const Domain& domain : types_.at(type)) firsts.push_back(domain.bins.begin);
  return firsts;
}

FoldedCell FoldedCells::cell(int type, std::uint64_t number, const Job& job) const {
  Random random = random_stream(plan_.seed, number + 1);
  Structure structure{plan_.bead_size};
  std::vector<Blob> blobs;
  for (int chain = 0; chain < plan_.ploidy * bins_.genome().size(); ++chain) {
    const BinRange whole = bins_.of(chain / plan_.ploidy);
    structure.chains.push_back({plan_.chromosomes[chain / plan_.ploidy].name,
                                plan_.ploidy > 1 ? static_cast<Homologue>(chain % 2) : Homologue::unknown});
    const Bin shift = static_cast<Bin>(structure.size()) - whole.begin;
    for (Bin bin = 0; bin < whole.size(); ++bin) structure.loci.push_back({chain, bin * plan_.bead_size});
    for (const Domain& domain : types_.at(type)) {
      if (!whole.contains(domain.bins.begin)) continue;
      if (domain.bins.begin > whole.begin && uniform(random) < cell_merges) {
        blobs.back().beads.end = domain.bins.end + shift;
      } else {
        blobs.push_back({domain.bins.shifted(shift), chain, domain.active});
      }
    }
  }

  PolymerEnergy energy;
  energy.centring = packing(structure.size());
  add_backbone(energy, static_cast<Bin>(structure.size()),
               [&](Bin bead) { return structure.loci[bead].chain; });
  const float growth = std::cbrt(static_cast<float>(structure.size()) / static_cast<float>(blobs.size()));
  Points4 points;
  const Points4 centres = lay_out(blobs, random, job);
  for (std::size_t at = 0; at < blobs.size(); ++at) {
    const BinRange beads = blobs[at].beads;
    Point4 offset{};
    for (Bin bead = beads.begin; bead < beads.end; ++bead) {
      offset = (0.8F * offset) + random_step(random, 0.7);
      points.push_back((growth * centres[at]) + offset);
      const Bin partner = beads.begin + static_cast<Bin>(uniform_below(random, beads.size()));
      if (partner != bead) energy.restraints.push_back({bead, partner, domain_stiffness});
    }
  }
  energy.relax(points, 60, job);
  std::ranges::transform(points, std::back_inserter(structure.points), flattened);

  Pixels touching;
  for (Bin bead = 0; bead < std::ssize(points); ++bead) touching.push_back({bead, bead, 2});
  energy.for_each_close_pair(points, [&](Bin first, Bin second, float length) {
    touching.push_back({first, second, std::exp(-std::pow(length / 1.8, 4))});
  });
  return {draw_contacts(structure, touching, plan_, random), structure};
}

}  // namespace hiclens
