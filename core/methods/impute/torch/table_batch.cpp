#include "methods/impute/torch/table_batch.hpp"

#include <algorithm>

namespace hiclens::neural {

TableBatch::TableBatch(CountTables tables, Device device, const Job& job)
    : tables_(tables),
      device_(device == Device::cuda ? at::kCUDA : at::kCPU),
      job_(job),
      results_(tables.size()) {
  use_one_thread();
  std::int64_t rows = 0;
  for (const CountTable* table : tables) {
    rows = std::max<std::int64_t>(rows, table->counts.rows());
    cells_ = std::max<std::int64_t>(cells_, table->counts.cols());
  }
  // On a CPU a shard and its temporaries stay in a core's cache.
  constexpr std::int64_t shard_entries = 32'768;
  shard_rows_ = device_.is_cpu() ? std::max(shard_entries / cells_ / std::ssize(tables), 2 * cells_) : rows;
  shards_.resize((rows + shard_rows_ - 1) / shard_rows_);
  job.quiet().for_each(shards_.size(), [&](std::size_t number) {
    use_one_thread();
    const auto first = static_cast<std::int64_t>(number) * shard_rows_;
    const auto stacked = [&](std::int64_t columns, const auto& part) {
      const Tensor all =
          at::zeros({std::ssize(tables), std::min(shard_rows_, rows - first), columns}, at::kDouble);
      for (std::int64_t at = 0; at < std::ssize(tables); ++at) {
        const Tensor own = part(*tables[at]).slice(0, first, first + shard_rows_);
        all[at].narrow(0, 0, own.size(0)).narrow(1, 0, own.size(1)).copy_(own);
      }
      return all.to(device_);
    };
    Shard& shard = shards_[number];
    shard.counts = stacked(cells_, [](const CountTable& table) { return view_of(table.counts); });
    shard.roots =
        stacked(1, [](const CountTable& table) { return view_of(table.weights).unsqueeze(1); }).sqrt_();
    if (!tables.front()->bulk.empty())
      shard.bulk = stacked(1, [](const CountTable& table) { return view_of(table.bulk).unsqueeze(1); });
  });
}

Tensor TableBatch::each(const std::function<double(std::size_t)>& value) const {
  std::vector<double> values(size());
  for (std::size_t at = 0; at < size(); ++at) values[at] = value(at);
  return view_of(values).view({-1, 1, 1}).to(device_, at::kDouble, false, true);
}

Tensor TableBatch::each_cell(const std::function<double(std::size_t, double)>& value, double padding) const {
  std::vector<double> values(size() * cells_, padding);
  for (std::size_t at = 0; at < size(); ++at)
    std::ranges::transform(table(at).totals, &values[at * cells_],
                           [&](double total) { return value(at, total); });
  return view_of(values).view({-1, 1, cells_}).to(device_, at::kDouble, false, true);
}

std::vector<Tensor> TableBatch::sum(const std::function<std::vector<Tensor>(Shard&)>& work) {
  std::vector<Tensor> sums;
  job_.quiet().pipeline(
      shards_.size(),
      [&](std::size_t at) {
        use_one_thread();
        return work(shards_[at]);
      },
      [&](std::vector<Tensor> parts) {
        for (std::size_t at = 0; at < sums.size(); ++at) sums[at].add_(parts[at]);
        if (sums.empty()) sums = std::move(parts);
      });
  return sums;
}

bool TableBatch::all_finished() const {
  return std::ranges::none_of(results_, [](const Matrix& result) { return result.size() == 0; });
}

void TableBatch::finish(const std::function<bool(std::size_t)>& done,
                        const std::function<Tensor(const Shard&)>& unscaled) {
  std::vector<std::int64_t> ending;
  for (std::size_t at = 0; at < size(); ++at) {
    if (is_finished(at) || !done(at)) continue;
    ending.push_back(static_cast<std::int64_t>(at));
    results_[at] = Matrix::Zero(table(at).counts.rows(), table(at).counts.cols());
  }
  if (ending.empty()) return;
  job_.quiet().for_each(shards_.size(), [&](std::size_t number) {
    use_one_thread();
    const Tensor values = unscaled(shards_[number]);
    const auto first = static_cast<std::int64_t>(number) * shard_rows_;
    for (const std::int64_t at : ending) {
      const Tensor part = view_of(results_[at]).slice(0, first, first + shard_rows_);
      part.copy_(values[at].narrow(0, 0, part.size(0)).narrow(1, 0, part.size(1)));
    }
  });
}

Tensor shrinking(const Tensor& gram, const Tensor& threshold, bool spare_single) {
  const auto [squares, vectors] = at::linalg_eigh(gram);
  Tensor factors = (1 - (threshold / squares.clamp_min(1e-300).sqrt().unsqueeze(1))).clamp_min(0);
  if (spare_single) factors = at::where((factors > 0).sum(2, true) == 1, factors.sign(), factors);
  return (vectors * factors).bmm(vectors.mT());
}

}  // namespace hiclens::neural
