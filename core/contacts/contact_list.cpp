#include "contacts/contact_list.hpp"

#include <numeric>
#include <tuple>
#include <utility>

namespace hiclens {
namespace {

constexpr std::size_t contacts_per_bucket = 16'384;

/// Deals items into buckets by `bucket_of`, so that each can be sorted as one short unit of work.
/// Returns where each bucket starts in `dealt`, and its end.
template <typename Item, typename Make, typename BucketOf>
std::vector<std::size_t> deal(std::span<const Contact> contacts, std::size_t buckets, BucketOf bucket_of,
                              Make make, std::vector<Item>& dealt, const Job& job) {
  std::vector<std::size_t> starts(buckets + 1);
  for (const Contact& contact : contacts) ++starts[bucket_of(contact) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::size_t> next = starts;
  dealt.resize(contacts.size());
  for (std::size_t at = 0; at < contacts.size(); ++at) {
    if (at % contacts_per_bucket == 0) job.check();
    dealt[next[bucket_of(contacts[at])]++] = make(contacts[at]);
  }
  return starts;
}

bool may_be_same(Homologue a, Homologue b) {
  return a == b || a == Homologue::unknown || b == Homologue::unknown;
}

/// Groups the contacts of one first chromosome by their second, each group in order of position.
void sort_by_position(std::span<Contact> contacts, const Job& job) {
  if (contacts.empty()) return;
  // Short stretches of the cis contacts, which are most, are far quicker to sort than the whole.
  const std::size_t stretches = (contacts.size() / 16) + 1;
  const double scale =
      static_cast<double>(stretches) / (std::ranges::max(contacts, {}, &Contact::position1).position1 + 1.0);
  const std::size_t chromosomes = std::ranges::max(contacts, {}, &Contact::chromosome2).chromosome2 + 1;
  const auto bucket_of = [&](const Contact& contact) {
    return contact.chromosome1 == contact.chromosome2 ? static_cast<std::size_t>(contact.position1 * scale)
                                                      : stretches + contact.chromosome2;
  };
  Contacts dealt;
  const auto starts = deal(contacts, stretches + chromosomes, bucket_of, std::identity(), dealt, job);
  for (std::size_t bucket = 0; bucket + 1 < starts.size(); ++bucket) {
    std::ranges::sort(dealt.data() + starts[bucket], dealt.data() + starts[bucket + 1], {},
                      [](const Contact& contact) {
                        return std::tuple(contact.position1, contact.position2, -contact.count,
                                          contact.homologue1, contact.homologue2);
                      });
  }
  std::ranges::copy(dealt, contacts.begin());
}

/// Zeroes the counts of duplicates among the contacts of one first chromosome.
double mark_duplicates(std::span<Contact> contacts, const Job& job) {
  sort_by_position(contacts, job);
  double dropped = 0;
  for (std::size_t at = 1; at < contacts.size(); ++at) {
    if (at % 1024 == 0) job.check();
    Contact& contact = contacts[at];
    for (std::size_t before = at; before-- > 0;) {
      Contact& other = contacts[before];
      if (other.chromosome2 != contact.chromosome2 ||
          contact.position1 - other.position1 > duplicate_distance) {
        break;
      }
      if (std::abs(contact.position2 - other.position2) <= duplicate_distance &&
          may_be_same(contact.homologue1, other.homologue1) &&
          may_be_same(contact.homologue2, other.homologue2)) {
        // What either reading knows of the molecule's homologues holds for both.
        other.homologue1 = contact.homologue1 = std::max(contact.homologue1, other.homologue1);
        other.homologue2 = contact.homologue2 = std::max(contact.homologue2, other.homologue2);
        dropped += std::exchange(contact.count, 0);
        break;
      }
    }
  }
  return dropped;
}

}  // namespace

double remove_duplicates(Contacts& contacts, const Job& job) {
  if (contacts.empty()) return 0;
  const std::size_t chromosomes = std::ranges::max(contacts, {}, &Contact::chromosome1).chromosome1 + 1;
  Contacts dealt;
  const auto starts = deal(
      contacts, chromosomes, [](const Contact& contact) { return contact.chromosome1; }, std::identity(),
      dealt, job);
  std::vector<double> dropped(chromosomes);
  job.for_each(chromosomes, [&](std::size_t at) {
    dropped[at] = mark_duplicates(std::span(dealt).subspan(starts[at], starts[at + 1] - starts[at]), job);
  });
  std::erase_if(dealt, [](const Contact& contact) { return contact.count == 0; });
  contacts = std::move(dealt);
  return std::reduce(dropped.begin(), dropped.end());
}

SparseMapPtr bin_contacts(const Contacts& contacts, const Bins& bins, const Job& job) {
  const std::size_t buckets = (contacts.size() / contacts_per_bucket) + 1;
  const std::size_t rows_per_bucket = (bins.size() / buckets) + 1;
  Pixels dealt;
  const auto starts = deal(
      contacts, buckets,
      [&](const Contact& contact) {
        return bins.at(contact.chromosome1, contact.position1) / rows_per_bucket;
      },
      [&](const Contact& contact) {
        return Pixel{bins.at(contact.chromosome1, contact.position1),
                     bins.at(contact.chromosome2, contact.position2), contact.count};
      },
      dealt, job);
  // Merged buckets are written back over the front, which earlier buckets have vacated.
  auto end = dealt.begin();
  job.pipeline(
      buckets,
      [&](std::size_t bucket) {
        Pixels pixels(dealt.data() + starts[bucket], dealt.data() + starts[bucket + 1]);
        sort_and_merge(pixels);
        return pixels;
      },
      [&](const Pixels& pixels) { end = std::ranges::copy(pixels, end).out; });
  dealt.erase(end, dealt.end());
  return std::make_shared<SparseMap>(bins, std::move(dealt));
}

}  // namespace hiclens
