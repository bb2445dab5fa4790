#include "support/synthetic.hpp"

#include <cmath>

#include "base/random.hpp"

namespace hiclens::test {

GenomePtr genome_of(const CellPlan& plan) { return std::make_shared<Genome>("", plan.chromosomes); }

Contacts synthetic_contacts(const CellPlan& plan) {
  Random random(plan.seed);
  std::vector<double> lengths;
  std::ranges::transform(plan.chromosomes, std::back_inserter(lengths), &Chromosome::length);
  std::discrete_distribution<int> any_chromosome(lengths.begin(), lengths.end());
  const auto possible = [&](int chromosome, Bp position) {
    return position < plan.chromosomes[chromosome].length &&
           (chromosome != gap.chromosome || position < gap.start || position >= gap.end);
  };
  Contacts contacts;
  while (std::ssize(contacts) < plan.contacts) {
    const int first = any_chromosome(random);
    const Bp start = uniform_below(random, plan.chromosomes[first].length);
    const bool anywhere = uniform(random) < 0.06;
    const int second = anywhere ? any_chromosome(random) : first;
    const Bp end = anywhere ? uniform_below(random, plan.chromosomes[second].length)
                            : start + static_cast<Bp>(1e4 * std::pow(1e3, uniform(random)));
    const bool insulated =
        !anywhere && start / domain_length != end / domain_length && uniform(random) < 0.85;
    if (insulated || !possible(first, start) || !possible(second, end)) continue;
    contacts.emplace_back(first, static_cast<std::int32_t>(start), second, static_cast<std::int32_t>(end))
        .order_ends();
  }
  return contacts;
}

SparseMapPtr synthetic_map(const CellPlan& plan, Bp resolution) {
  return bin_contacts(synthetic_contacts(plan), Bins(genome_of(plan), resolution), {});
}

double total(const Pixels& pixels, BinRange distances) {
  double sum = 0;
  for (const Pixel& pixel : pixels) sum += distances.contains(pixel.distance()) ? pixel.value : 0;
  return sum;
}

}  // namespace hiclens::test
