#include "structure/reconstruction.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "base/error.hpp"
#include "numerics/statistics.hpp"
#include "structure/contact_filters.hpp"
#include "structure/max3d.hpp"
#include "structure/polymer.hpp"
#include "structure/superposition.hpp"

namespace hiclens {
namespace {

constexpr Bp usual_resolution = 100'000;

/// Superposes the replicates and measures their agreement. Chains that nothing ties together are
/// superposed one by one.
void compare_replicates(Reconstruction& made, bool chain_by_chain) {
  if (made.replicates.size() < 2) return;
  const Structure& first = made.structure();
  made.uncertainty.resize(first.size());
  const double weight = 1 / std::pow(first.spacing(), 2) / static_cast<double>(made.replicates.size() - 1);
  std::vector<double> correlations;
  for (Structure& other : std::span(made.replicates).subspan(1)) {
    for (std::size_t begin = 0, end = 0; begin < first.size(); begin = end) {
      while (end < first.size() && (!chain_by_chain || first.loci[end].chain == first.loci[begin].chain))
        ++end;
      const std::span fixed = std::span(first.points).subspan(begin, end - begin);
      const std::span moving = std::span(other.points).subspan(begin, end - begin);
      std::ranges::transform(moving, moving.begin(), superpose(moving, fixed));
      correlations.push_back(distance_correlation(fixed, moving));
    }
    for (std::size_t bead = 0; bead < first.size(); ++bead)
      made.uncertainty[bead] += weight * std::pow(distance(first.points[bead], other.points[bead]), 2);
  }
  made.rmsd = std::sqrt(mean_of(made.uncertainty));
  made.distance_correlation = std::fmax(mean_of(correlations), -1);
  for (double& value : made.uncertainty) value = std::sqrt(value);
}

std::string describe_agreement(const Reconstruction& made) {
  if (!made.rmsd) return {};
  const char* verdict = "disagree, so do not rely on this structure; try a coarser resolution";
  if (*made.distance_correlation >= 0.8) verdict = "agree only in outline, so do not read details from it";
  if (*made.distance_correlation >= 0.95) verdict = "agree well";
  return std::format(
      "{} replicates from different starts {}: RMSD {:.1f} bead spacings (mirror allowed), correlation of "
      "distances {:.3f}. ",
      made.replicates.size(), verdict, *made.rmsd, *made.distance_correlation);
}

void keep_region(Contacts& contacts, const Region& region) {
  const auto inside = [&](int chromosome, Bp position) {
    return chromosome == region.chromosome && position >= region.start && position < region.end;
  };
  std::erase_if(contacts, [&](const Contact& contact) {
    return !inside(contact.chromosome1, contact.position1) || !inside(contact.chromosome2, contact.position2);
  });
}

Polymer determined_polymer(const Contacts& contacts, const Genome& genome, std::span<const int> copies,
                           Bp wanted, std::span<const Bp> resolutions) {
  if (wanted > 0) {
    if (Polymer polymer(contacts, genome, copies, wanted); polymer.is_determined()) return polymer;
  }
  for (const Bp size : resolutions) {
    if (size <= wanted || (wanted == 0 && size < std::min(usual_resolution, resolutions.back()))) continue;
    Polymer polymer(contacts, genome, copies, size);
    if (!polymer.is_determined()) continue;
    if (wanted == 0) return polymer;
    throw UserError(std::format(
        "There are too few contacts for a structure at {}: most beads would be placed by chance. Try {}.",
        format_bp(wanted), format_bp(size)));
  }
  // A short region has too few beads at any coarser size.
  for (auto size = resolutions.rbegin(); size != resolutions.rend() && wanted == 0; ++size) {
    if (*size >= usual_resolution || *size < usual_resolution / 10) continue;
    if (Polymer polymer(contacts, genome, copies, *size); polymer.is_determined()) return polymer;
  }
  throw UserError(
      "There are too few contacts here for a structure, at this or any coarser resolution. Choose a larger "
      "region or a deeper cell.");
}

/// Refuses what the ploidy does not allow. Returns whether each chain is a blend of two copies.
bool check_ploidy(const StructurePlan& plan, bool phased, bool is_nucleus, std::vector<std::string>& notes) {
  if (phased || plan.ploidy == 1) return false;
  if (is_nucleus && plan.ploidy == 0) {
    throw Question(Question::Topic::ploidy,
                   "The file does not show whether this cell is haploid or diploid, and a whole nucleus "
                   "depends on that.");
  }
  if (is_nucleus && !plan.blend) {
    throw UserError(
        "In a diploid cell without phased contacts the two copies of each chromosome cannot be told apart, "
        "so a whole nucleus would be false. Choose a chromosome or a region.");
  }
  notes.emplace_back(
      plan.ploidy == 2
          ? "The contacts are not phased, so each chain is a blend of two copies."
          : "The ploidy was not given: if the cell is diploid, the chain is a blend of two copies.");
  return plan.ploidy == 2;
}

}  // namespace

std::string Reconstruction::describe() const {
  std::string text =
      std::format("{} of {} in {}. ", counted(structure().size(), "bead"), format_bp(structure().resolution),
                  counted(structure().chains.size(), "chain")) +
      describe_agreement(*this);
  for (const std::string& note : notes) text += note + " ";
  return text + "Scale and handedness are arbitrary.";
}

Reconstruction fold_polymer(Contacts contacts, const Genome& genome, const StructurePlan& plan,
                            std::span<const Bp> resolutions, const StructurePreview& preview,
                            const Job& job) {
  const bool phased = plan.ploidy != 1 && is_phased(contacts);
  const std::vector<int> copies = phased ? copies_by_phase(contacts, genome) : std::vector(genome.size(), 1);
  if (!plan.region.empty()) keep_region(contacts, parse_region(genome, plan.region));
  const double isolated = remove_isolated(contacts, resolutions.front(), job);
  if (phased) infer_homologues(contacts, copies, job);
  const Polymer polymer = determined_polymer(contacts, genome, copies, plan.resolution, resolutions);
  const std::vector<Chain>& chains = polymer.chains();
  const bool is_nucleus = chains.front().chromosome != chains.back().chromosome;
  const std::vector<std::string> loose = polymer.loose_chains();
  if (is_nucleus && 2 * loose.size() > chains.size()) {
    throw UserError(
        "There are too few contacts between chromosomes to place them in a nucleus. Choose one chromosome.");
  }
  Reconstruction made{std::vector<Structure>(plan.replicates)};
  made.is_blend = check_ploidy(plan, phased, is_nucleus, made.notes);
  job.for_each_part(plan.replicates, [&](std::size_t at, const Job& part) {
    Random random = random_stream(plan.seed, at);
    Polymer::Fold fold = polymer.fold(random, at == 0 ? preview : StructurePreview(), part);
    made.replicates[at] = std::move(fold.structure);
    if (at == 0) std::tie(made.contacts_used, made.contacts_violated) = std::pair(fold.used, fold.violated);
  });
  compare_replicates(made, !is_nucleus);
  double all = 0;
  for (const Contact& contact : contacts) all += contact.count;
  made.notes.push_back(std::format(
      "{} were used, and the fold violates {:.1f}% of them. Left out: {}{}.",
      counted(made.contacts_used, "contact"), 100 * made.contacts_violated / made.contacts_used,
      counted(isolated, "isolated contact"),
      phased ? ", and " + format_count(all - made.contacts_used) + " that fit no one homologue" : ""));
  if (made.contacts_violated > 0.1 * made.contacts_used)
    made.notes.emplace_back(
        "So many violations mean that no single fold fits, as in a pool of cells or an unphased diploid "
        "one.");
  if (!is_nucleus && chains.size() > 1) {
    made.notes.emplace_back("Where the two copies lie to each other is arbitrary.");
  } else if (!loose.empty()) {
    made.notes.push_back("Too few contacts tie " + listed(loose) + " to the rest to say where it lies.");
  }
  if (!polymer.left_out().empty())
    made.notes.push_back("Left out, with too few contacts: " + listed(polymer.left_out(), 5) + ".");
  return made;
}

Reconstruction fit_3dmax(const ContactMap& map, BinCount reach, const StructurePlan& plan,
                         const StructurePreview& preview, const Job& job) {
  const Bins& bins = map.bins();
  const BinRange range = plan.region.empty() ? bins.all() : bins.of(parse_region(bins.genome(), plan.region));
  Pixels pixels;
  stream_pixels(map, range, range, job.part(0, 0.1), [&](const Pixels& block) {
    std::ranges::copy_if(block, std::back_inserter(pixels), [&](const Pixel& pixel) {
      return reach == 0 || reach >= bins.size() ||
             (pixel.distance() < reach && bins.chromosome_of(pixel.row) == bins.chromosome_of(pixel.column));
    });
    if (pixels.size() > Max3d::most_pairs) {
      throw UserError(
          std::format("3DMax takes up to {} pairs of bins. Choose a coarser resolution or a smaller region.",
                      format_count(Max3d::most_pairs)));
    }
  });
  const Max3d problem(bins, pixels);
  if (problem.beads() < 8 || problem.pairs() < 3 * problem.beads() / 2) {
    throw UserError(std::format(
        "There are too few contacts for 3DMax at {}. Try {}, a larger region, or an enhanced map.",
        format_bp(bins.resolution()), format_bp(5 * bins.resolution())));
  }
  const auto is_trans = [&](const Pixel& pixel) {
    return bins.chromosome_of(pixel.row) != bins.chromosome_of(pixel.column);
  };
  if (is_trans({pixels.front().row, pixels.back().row, 0}) && std::ranges::none_of(pixels, is_trans)) {
    throw UserError("This map has no values between chromosomes to place them by. Choose one chromosome.");
  }
  Reconstruction made{std::vector<Structure>(plan.replicates)};
  made.conversion =
      plan.conversion > 0 ? plan.conversion : problem.best_conversion(plan.seed, preview, job.part(0.1, 0.9));
  job.part(0.9, 1).for_each(plan.replicates, [&](std::size_t at) {
    Random random = random_stream(plan.seed + 1, at);
    made.replicates[at] = problem.fit(made.conversion, random, job);
  });
  compare_replicates(made, false);
  const double correlation = problem.correlation(made.structure());
  made.notes.push_back(std::format(
      "3DMax fitted {} of bins with a conversion factor of {}; {}.", counted(problem.pairs(), "pair"),
      made.conversion,
      std::isnan(correlation) ? "all have the same count"
                              : std::format("frequency and distance correlate at {:.2f}", correlation)));
  if (reach > 0 && reach < range.size())
    made.notes.push_back("Only predictions were used, which end " + format_bp(reach * bins.resolution()) +
                         " from the diagonal.");
  made.is_blend = plan.ploidy == 2;
  if (plan.ploidy != 1)
    made.notes.emplace_back("In a diploid cell or a pool, each chain is a blend of copies.");
  return made;
}

}  // namespace hiclens
