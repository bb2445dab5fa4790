#include "io/cooler/column_reader.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace hiclens {
namespace {

constexpr std::size_t most_values_per_byte = 1032;  // deflate's best ratio
constexpr hsize_t largest_chunk = 1 << 24;

bool has_filters(hid_t list, std::initializer_list<H5Z_filter_t> wanted) {
  if (H5Pget_nfilters(list) != std::ssize(wanted)) return false;
  unsigned index = 0;
  return std::ranges::all_of(wanted, [&](H5Z_filter_t filter) {
    return H5Pget_filter2(list, index++, nullptr, nullptr, nullptr, 0, nullptr, nullptr) == filter;
  });
}

template <typename From, typename To>
void convert(const Bytes& chunk, std::size_t first, std::span<To> out) {
  const std::byte* from = chunk.data() + (first * sizeof(From));
  for (To& to : out) {
    From value;
    std::memcpy(&value, from, sizeof value);
    from += sizeof value;
    if constexpr (std::is_integral_v<To> && !std::is_integral_v<From>) {
      to = value >= 0 && value < 0x1p62 ? static_cast<To>(value) : -1;
    } else {
      to = static_cast<To>(value);
    }
  }
}

}  // namespace

ColumnReader::ColumnReader(std::filesystem::path file, const HighFive::Group& group, const std::string& name)
    : file_(std::move(file)), name_(name), data_(shared_handle(group.getDataSet(name))) {
  const HighFive::DataSetCreateProps layout = data_->getCreatePropertyList();
  const std::vector<std::size_t> shape = data_->getDimensions();
  // Values kept in other files would let a cooler read whatever the user can.
  if (shape.size() != 1 || shape[0] > most_values_per_byte * std::filesystem::file_size(file_) ||
      H5Pget_external_count(layout.getId()) != 0 || H5Pget_layout(layout.getId()) == H5D_VIRTUAL) {
    refuse_damaged(file_, name + " is not a column that it can hold");
  }
  size_ = shape[0];
  if (H5Pall_filters_avail(layout.getId()) <= 0) {
    refuse_file(file_, "it is compressed with something other than gzip or LZF",
                "Write it again with cooler's defaults");
  }
  const std::array native{H5T_NATIVE_INT32, H5T_NATIVE_INT64, H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE};
  const HighFive::DataType type = data_->getDataType();
  const auto* match =
      std::ranges::find_if(native, [&](hid_t known) { return H5Tequal(type.getId(), known) > 0; });
  if (match != native.end()) stored_ = static_cast<Stored>(match - native.begin());
  memory_type_ = native.at(static_cast<std::size_t>(stored_));

  hsize_t chunk = 0;
  if (H5Pget_layout(layout.getId()) == H5D_CHUNKED && H5Pget_chunk(layout.getId(), 1, &chunk) == 1 &&
      chunk > 0 && chunk <= largest_chunk) {
    chunk_size_ = chunk;
    direct_ = match != native.end() && has_filters(layout.getId(), {H5Z_FILTER_SHUFFLE, H5Z_FILTER_DEFLATE});
  }
}

bool ColumnReader::unpack_directly(std::size_t begin, Bytes& values) const {
  Bytes packed;
  {
    const auto lock = lock_hdf5();
    const hsize_t offset = begin;
    hsize_t size = 0;
    if (H5Dget_chunk_storage_size(data_->getId(), &offset, &size) < 0 || size == 0 ||
        size > (2 * values.size()) + 1024) {
      return false;
    }
    packed.resize(size);
    std::uint32_t skipped_filters = 0;
#if H5_VERSION_GE(2, 0, 0)
    std::size_t room = packed.size();
    const herr_t status =
        H5Dread_chunk2(data_->getId(), H5P_DEFAULT, &offset, &skipped_filters, packed.data(), &room);
#else
    const herr_t status =
        H5Dread_chunk(data_->getId(), H5P_DEFAULT, &offset, &skipped_filters, packed.data());
#endif
    if (status < 0 || skipped_filters != 0) return false;
  }
  return unpack_chunk(packed, width(), values);
}

std::shared_ptr<const ColumnReader::Chunk> ColumnReader::load_chunk(std::size_t index) const {
  auto chunk = std::make_shared<Chunk>(Bytes(chunk_size_ * width()));
  const std::size_t begin = index * chunk_size_;
  if (direct_ && unpack_directly(begin, chunk->values)) return chunk;

  const auto lock = lock_hdf5();
  const hsize_t offset = begin;
  const hsize_t count = std::min(chunk_size_, size_ - begin);
  const HighFive::DataSpace stored = data_->getSpace();
  const HighFive::DataSpace wanted(std::vector<std::size_t>{count});
  if (H5Sselect_hyperslab(stored.getId(), H5S_SELECT_SET, &offset, nullptr, &count, nullptr) < 0 ||
      H5Dread(data_->getId(), memory_type_, wanted.getId(), stored.getId(), H5P_DEFAULT,
              chunk->values.data()) < 0) {
    refuse_damaged(file_, name_ + " cannot be read");
  }
  return chunk;
}

template <typename Value>
void ColumnReader::read(std::size_t begin, std::span<Value> out, const Job& job) const {
  if (begin + out.size() > size_) refuse_damaged(file_, name_ + " is too short");
  while (!out.empty()) {
    job.check();
    const std::size_t index = begin / chunk_size_;
    const std::size_t first = begin % chunk_size_;
    const auto chunk = chunks_.get(index, job, [&] { return load_chunk(index); });
    const std::span part = out.first(std::min(out.size(), chunk_size_ - first));
    constexpr std::array converters{convert<std::int32_t, Value>, convert<std::int64_t, Value>,
                                    convert<float, Value>, convert<double, Value>};
    converters.at(static_cast<std::size_t>(stored_))(chunk->values, first, part);
    begin += part.size();
    out = out.subspan(part.size());
  }
}

template void ColumnReader::read(std::size_t, std::span<std::int64_t>, const Job&) const;
template void ColumnReader::read(std::size_t, std::span<double>, const Job&) const;

}  // namespace hiclens
