#include "structure/contact_filters.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace hiclens {
namespace {

constexpr Bp cis_support = 2'000'000;
constexpr Bp trans_support = 10'000'000;
constexpr Bp voting_range = 2'000'000;
/// In a dense part of the map the nearest few decide as well as all.
constexpr std::ptrdiff_t most_voters = 400;

auto place_of(const Contact& contact) {
  return std::tuple(contact.chromosome1, contact.chromosome2, contact.position1);
}
bool is_cis(const Contact& contact) { return contact.chromosome1 == contact.chromosome2; }
bool is_known(const Contact& contact) {
  return contact.homologue1 != Homologue::unknown && contact.homologue2 != Homologue::unknown;
}

/// Calls `visit` for those of `sorted` within `range` of `contact` at both ends, until it returns false.
template <typename Visit>
void for_each_near(const Contacts& sorted, const Contact& contact, Bp range, std::ptrdiff_t most_looked_at,
                   Visit visit) {
  const auto middle = std::ranges::lower_bound(sorted, place_of(contact), {}, place_of) - sorted.begin();
  for (const std::ptrdiff_t step : {1, -1}) {
    for (auto at = step > 0 ? middle : middle - 1;
         at >= 0 && at < std::ssize(sorted) && std::abs(at - middle) < most_looked_at; at += step) {
      const Contact& other = sorted[at];
      if (other.chromosome1 != contact.chromosome1 || other.chromosome2 != contact.chromosome2 ||
          std::abs(other.position1 - contact.position1) > range)
        break;
      if (std::abs(other.position2 - contact.position2) <= range && !visit(other)) return;
    }
  }
}

void vote(Contact& contact, const Contacts& known) {
  const auto fits = [](Homologue own, Homologue other) { return own == Homologue::unknown || own == other; };
  std::array<int, 4> votes{};
  for_each_near(known, contact, voting_range, most_voters, [&](const Contact& other) {
    if (fits(contact.homologue1, other.homologue1) && fits(contact.homologue2, other.homologue2)) {
      ++votes.at((2 * static_cast<int>(other.homologue1)) + static_cast<int>(other.homologue2));
    }
    return true;
  });
  const auto* best = std::ranges::max_element(votes);
  if (*best < 2 || 10 * *best < 9 * std::reduce(votes.begin(), votes.end())) return;
  contact.homologue1 = static_cast<Homologue>((best - votes.begin()) / 2);
  contact.homologue2 = static_cast<Homologue>((best - votes.begin()) % 2);
}

}  // namespace

double remove_isolated(Contacts& contacts, Bp resolution, const Job& job) {
  std::ranges::stable_sort(contacts, {}, place_of);
  Contacts supported;
  double dropped = 0;
  for (const Contact& contact : contacts) {
    job.check();
    const Bp range = std::max(is_cis(contact) ? cis_support : trans_support, resolution);
    float company = is_cis(contact) && contact.position2 - contact.position1 <= range ? 2 : 0;
    if (company == 0)
      for_each_near(contacts, contact, range, 50 * most_voters,
                    [&](const Contact& other) { return (company += other.count) < 2; });
    if (company >= 2 || contact.count >= 2) {
      supported.push_back(contact);
    } else {
      dropped += contact.count;
    }
  }
  contacts = std::move(supported);
  return dropped;
}

bool is_phased(const Contacts& contacts) {
  const auto share = [&](Homologue copy) {
    return 200 * std::ranges::count(contacts, copy, &Contact::homologue1) > std::ssize(contacts);
  };
  return share(Homologue::paternal) && share(Homologue::maternal);
}

std::vector<int> copies_by_phase(const Contacts& contacts, const Genome& genome) {
  // Unknown, paternal, maternal.
  std::vector<std::array<double, 3>> ends(genome.size());
  for (const Contact& contact : contacts) {
    ++ends[contact.chromosome1].at(static_cast<int>(contact.homologue1) + 1);
    ++ends[contact.chromosome2].at(static_cast<int>(contact.homologue2) + 1);
  }
  std::vector<int> copies;
  copies.reserve(ends.size());
  for (const auto [unknown, paternal, maternal] : ends) {
    const int chromosome = static_cast<int>(copies.size());
    const bool is_sex = genome.find("X") == chromosome || genome.find("Y") == chromosome;
    // Programs that phase leave a male's X and Y unphased, or give them all to one parent.
    const bool shows_one =
        paternal + maternal >= 20 ? std::min(paternal, maternal) < 0.05 * (paternal + maternal) : is_sex;
    copies.push_back(shows_one ? 1 : 2);
  }
  return copies;
}

void infer_homologues(Contacts& contacts, std::span<const int> copies, const Job& job) {
  for (Contact& contact : contacts) {
    if (copies[contact.chromosome1] == 1) contact.homologue1 = Homologue::paternal;
    if (copies[contact.chromosome2] == 1) contact.homologue2 = Homologue::paternal;
    if (is_cis(contact) && !is_known(contact))
      contact.homologue1 = contact.homologue2 = std::max(contact.homologue1, contact.homologue2);
  }
  Contacts known;
  std::ranges::copy_if(contacts, std::back_inserter(known), is_known);
  std::ranges::stable_sort(known, {}, place_of);
  for (Contact& contact : contacts) {
    job.check();
    if (!is_known(contact)) vote(contact, known);
  }
}

}  // namespace hiclens
