#include "structure/polymer.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <numeric>

#include "analysis/gaps.hpp"
#include "base/error.hpp"
#include "structure/polymer_energy.hpp"

namespace hiclens {
namespace {

constexpr Bin least_chain_beads = 3;
/// The coarsest level has about this many beads a chain.
constexpr int coarsest_chain_beads = 16;
/// The stiffness of all contacts together, for each bead.
constexpr float stiffness_per_bead = 200;
/// Two beads in contact that lie farther apart violate it.
constexpr float violation = 3;
/// Once the fold is known, a contact across more than this is noise, and no longer pulls.
constexpr float implausible = 5;
/// Levels of up to this many beads are folded from several starts.
constexpr std::size_t most_restarted_beads = 1000;
constexpr int starts = 6;
/// A level that comes from a coarser fold is given less room in the fourth dimension.
constexpr float first_fine_flattening = 3;
constexpr int iterations_per_flattening = 40;
constexpr int flat_iterations = 60;
constexpr int last_iterations = 150;

Point4 jitter(Random& random, float size) {
  const auto draw = [&] { return static_cast<float>(uniform(random, -size, size)); };
  return Point4{draw(), draw(), draw(), draw()};
}

}  // namespace

/// The chains with 2^`halvings` bins to a bead.
class Polymer::Level {
 public:
  Level(const Polymer& polymer, int halvings) : polymer_(&polymer), halvings_(halvings), firsts_{0} {
    for (const Extent& extent : polymer.extents_)
      firsts_.push_back(firsts_.back() + ((extent.bins.size() - 1) >> halvings) + 1);
    points_.resize(firsts_.back());
  }

  [[nodiscard]] std::size_t size() const { return points_.size(); }

  void scatter(Random& random) {
    for (Point4& point : points_) point = jitter(random, std::cbrt(static_cast<float>(size())));
  }

  /// Twice as many beads along the same paths, in twice the volume.
  [[nodiscard]] Level refined(Random& random) const {
    Level fine(*polymer_, halvings_ - 1);
    fine.is_placed_ = true;
    for (std::size_t chain = 0; chain + 1 < firsts_.size(); ++chain) {
      for (Bin bead = fine.firsts_[chain]; bead < fine.firsts_[chain + 1]; ++bead) {
        const Bin along = bead - fine.firsts_[chain];
        const Bin parent = firsts_[chain] + (along / 2);
        const Bin beside =
            std::clamp(parent + (along % 2 == 0 ? -1 : 1), firsts_[chain], firsts_[chain + 1] - 1);
        fine.points_[bead] = (std::cbrt(2.0F) * ((0.75F * points_[parent]) + (0.25F * points_[beside]))) +
                             jitter(random, 0.2F);
      }
    }
    return fine;
  }

  /// Returns the energy.
  double relax(const Job& job) {
    PolymerEnergy energy;
    for (std::size_t chain = 0; chain + 1 < firsts_.size(); ++chain) {
      for (Bin bead = firsts_[chain]; bead + 1 < firsts_[chain + 1]; ++bead)
        energy.restraints.push_back({bead, bead + 1, PolymerEnergy::backbone_stiffness});
    }
    const Pixels pairs = links();
    const auto weight = [](const Pixel& pair) { return std::sqrt(pair.value); };
    const double total = std::transform_reduce(pairs.begin(), pairs.end(), 0.0, std::plus(), weight);
    for (const Pixel& pair : pairs) {
      energy.restraints.push_back(
          {pair.row, pair.column,
           static_cast<float>(stiffness_per_bead * static_cast<double>(size()) * weight(pair) / total)});
    }
    for (const float flattening : {0.3F, 1.0F, 3.0F, 10.0F, 40.0F}) {
      if (is_placed_ && flattening < first_fine_flattening) continue;
      energy.flattening = flattening;
      energy.relax(points_, iterations_per_flattening, job);
    }
    for (Point4& point : points_) point[3] = 0;
    return energy.relax(points_, halvings_ == 0 ? last_iterations : flat_iterations, job);
  }

  /// The pairs of beads in contact, other than neighbours on a chain, with their counts.
  [[nodiscard]] Pixels links() const {
    Pixels pairs;
    for (const Contact& contact : polymer_->contacts_) {
      const auto pair = beads_of(contact);
      if (!pair || (is_placed_ && length(*pair) > implausible)) continue;
      const bool neighbours = pair->distance() == 0 ||
                              (pair->distance() == 1 && !std::ranges::binary_search(firsts_, pair->column));
      if (!neighbours) pairs.push_back(*pair);
    }
    sort_and_merge(pairs);
    return pairs;
  }

  [[nodiscard]] int chain_of(Bin bead) const {
    return static_cast<int>(std::ranges::upper_bound(firsts_, bead) - firsts_.begin()) - 1;
  }

  [[nodiscard]] Fold fold() const {
    Fold fold{{polymer_->resolution_ << halvings_, polymer_->chains_}};
    for (Bin bead = 0; bead < std::ssize(points_); ++bead) {
      const int chain = chain_of(bead);
      const Extent& extent = polymer_->extents_[chain];
      const Bin bin = (bead - firsts_[chain]) << halvings_;
      if (extent.usable[bin] == 0) continue;
      fold.structure.loci.push_back({chain, (extent.bins.begin + bin) * polymer_->resolution_});
      fold.structure.points.push_back(flattened(points_[bead]));
    }
    for (const Contact& contact : polymer_->contacts_) {
      const auto pair = beads_of(contact);
      fold.used += pair ? contact.count : 0;
      fold.violated += pair && length(*pair) > violation ? contact.count : 0;
    }
    return fold;
  }

 private:
  [[nodiscard]] float length(const Pixel& pair) const {
    return std::sqrt(squared_length(points_[pair.row] - points_[pair.column]));
  }

  [[nodiscard]] BinRange candidates(int chromosome, Homologue homologue) const {
    const BinRange chains = polymer_->chains_of_[chromosome];
    if (chains.size() < 2 || homologue == Homologue::unknown) return chains;
    return BinRange{0, 1}.shifted(chains.begin + static_cast<int>(homologue));
  }

  [[nodiscard]] Bin bead_at(int chain, Bp position) const {
    return firsts_[chain] +
           ((static_cast<Bin>(position / polymer_->resolution_) - polymer_->extents_[chain].bins.begin) >>
            halvings_);
  }

  /// Where a homologue is unknown, the copies that are far nearer each other than any others.
  [[nodiscard]] std::optional<Pixel> beads_of(const Contact& contact) const {
    const BinRange firsts = candidates(contact.chromosome1, contact.homologue1);
    const BinRange seconds = candidates(contact.chromosome2, contact.homologue2);
    if (!is_placed_ && firsts.size() * seconds.size() > 1) return std::nullopt;
    std::optional<Pixel> best;
    float runner_up = std::numeric_limits<float>::infinity();
    for (int first = firsts.begin; first < firsts.end; ++first) {
      for (int second = seconds.begin; second < seconds.end; ++second) {
        const auto [low, high] =
            std::minmax({bead_at(first, contact.position1), bead_at(second, contact.position2)});
        Pixel pair{low, high, contact.count};
        if (!best) {
          best = pair;
          continue;
        }
        if (length(pair) < length(*best)) std::swap(pair, *best);
        runner_up = std::min(runner_up, length(pair));
      }
    }
    return best && runner_up > std::max(1.5F * length(*best), violation) ? best : std::nullopt;
  }

  const Polymer* polymer_;
  int halvings_;
  /// Each chain's first bead, and then their number.
  std::vector<Bin> firsts_;
  Points4 points_;
  /// Its points come from a coarser fold, so distances mean something.
  bool is_placed_ = false;
};

Polymer::Polymer(Contacts contacts, const Genome& genome, std::span<const int> copies, Bp resolution)
    : contacts_(std::move(contacts)), resolution_(resolution), chains_of_(genome.size()) {
  const Bins bins(std::make_shared<Genome>(genome), resolution);
  std::vector<float> coverage(bins.size());
  std::vector<double> cis(genome.size());
  for (const Contact& contact : contacts_) {
    ++coverage[bins.at(contact.chromosome1, contact.position1)];
    ++coverage[bins.at(contact.chromosome2, contact.position2)];
    cis[contact.chromosome1] += contact.chromosome1 == contact.chromosome2 ? 1 : 0;
  }
  const auto best = static_cast<int>(std::ranges::max_element(cis) - cis.begin());
  std::size_t beads = 0;
  for (int chromosome = 0; chromosome < genome.size(); ++chromosome) {
    const std::span own = std::span(coverage).subspan(bins.of(chromosome).begin, bins.of(chromosome).size());
    BinRange covered{0, bins.of(chromosome).size()};
    while (!covered.empty() && own[covered.begin] == 0) ++covered.begin;
    while (!covered.empty() && own[covered.end - 1] == 0) --covered.end;
    if (covered.empty()) continue;
    // A female's Y has a few contacts, by mistakes of mapping.
    if (covered.size() < least_chain_beads ||
        cis[chromosome] / covered.size() <= 0.03 * cis[best] / bins.of(best).size()) {
      left_out_.push_back(genome[chromosome].name);
      continue;
    }
    Extent extent{covered, std::vector<std::uint8_t>(covered.size())};
    mark_usable_bins(own.subspan(covered.begin, covered.size()), extent.usable);
    chains_of_[chromosome] = BinRange{0, copies[chromosome]}.shifted(static_cast<Bin>(chains_.size()));
    for (int copy = 0; copy < copies[chromosome]; ++copy) {
      chains_.push_back({genome[chromosome].name,
                         copies[chromosome] > 1 ? static_cast<Homologue>(copy) : Homologue::unknown});
      beads += extents_.emplace_back(extent).bins.size();
    }
  }
  if (beads > max_beads) {
    throw UserError(std::format(
        "At {} this would have {} beads, and the limit is {}. Choose a coarser resolution or a region.",
        format_bp(resolution), format_count(beads), format_count(max_beads)));
  }
}

bool Polymer::is_determined() const {
  const Level finest(*this, 0);
  return static_cast<double>(finest.links().size()) >=
         std::max(least_links, least_links_per_bead * static_cast<double>(finest.size()));
}

std::vector<std::string> Polymer::loose_chains() const {
  const Level finest(*this, 0);
  std::vector<double> links(chains_.size());
  for (const Pixel& pair : finest.links()) {
    if (finest.chain_of(pair.row) == finest.chain_of(pair.column)) continue;
    for (const Bin bead : {pair.row, pair.column}) links[finest.chain_of(bead)] += pair.value;
  }
  std::vector<std::string> loose;
  for (std::size_t chain = 0; chain < chains_.size() && chains_.size() > 1; ++chain) {
    if (links[chain] < 5) loose.push_back(chains_[chain].name());
  }
  return loose;
}

Polymer::Fold Polymer::fold(Random& random, const StructurePreview& preview, const Job& job) const {
  int halvings = 0;
  while (Level(*this, halvings + 1).size() >= coarsest_chain_beads * chains_.size()) ++halvings;
  const auto finest = static_cast<double>(Level(*this, 0).size());
  // The coarse levels decide the overall fold and cost little, so the best of several goes on.
  std::optional<Level> level;
  double least_energy = 0;
  int reached = halvings;
  for (int start = 0; start < starts; ++start) {
    Level tried(*this, halvings);
    tried.scatter(random);
    double energy = tried.relax(job);
    for (reached = halvings;
         reached > 0 && 2 * tried.size() <= std::min<std::size_t>(most_restarted_beads, finest / 4);
         --reached) {
      tried = tried.refined(random);
      energy = tried.relax(job);
    }
    if (!level || energy < least_energy) std::tie(level, least_energy) = std::pair(std::move(tried), energy);
  }
  for (; reached > 0; --reached) {
    if (preview) preview(level->fold().structure);
    job.progress(static_cast<double>(level->size()) / finest);
    level = level->refined(random);
    level->relax(job);
  }
  return level->fold();
}

}  // namespace hiclens
