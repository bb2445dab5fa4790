#include "io/model_file.hpp"

#include <openssl/sha.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <format>

#include "base/error.hpp"
#include "base/files.hpp"
#include "io/json_forms.hpp"

namespace hiclens {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t largest_model = 1 << 30;
constexpr std::string_view format_key = "hiclens_format";
constexpr std::string_view format_version = "1";

std::string sha256(const std::string& bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  std::string hex;
  for (const unsigned char byte : digest) hex += std::format("{:02x}", byte);
  return hex;
}

Weights read_weights(const Json& entry, std::string_view data) {
  Weights weights{entry.at("shape"), {}};
  const std::array<std::size_t, 2> offsets = entry.at("data_offsets");
  double count = 1;
  for (const std::int64_t size : weights.shape) count *= static_cast<double>(std::max<std::int64_t>(size, 0));
  if (entry.at("dtype") != "F32" || offsets[0] >= offsets[1] || offsets[1] > data.size() ||
      count * sizeof(float) != static_cast<double>(offsets[1] - offsets[0])) {
    throw std::out_of_range("weights");
  }
  weights.values.resize(static_cast<std::size_t>(count));
  std::memcpy(weights.values.data(), &data[offsets[0]], offsets[1] - offsets[0]);
  if (!std::ranges::all_of(weights.values, [](float value) { return std::isfinite(value); })) {
    throw std::out_of_range("weights");
  }
  return weights;
}

Model parse_model(std::string_view bytes) {
  std::uint64_t header_size = 0;
  const std::string_view rest = bytes.substr(sizeof header_size);
  std::memcpy(&header_size, bytes.data(), sizeof header_size);
  std::string_view data = rest.substr(header_size);
  const Json header = Json::parse(rest.substr(0, header_size));
  Model model;
  model.facts = header.at("__metadata__");
  model.method = model.facts.at("method");
  std::size_t total = 0;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") continue;
    total += (model.weights[name] = read_weights(entry, data)).values.size() * sizeof(float);
    if (total > data.size()) throw std::out_of_range("weights overlap");
  }
  return model;
}

}  // namespace

Model read_model(const std::filesystem::path& file) {
  const std::string bytes = read_bytes(file, largest_model);
  Model model;
  try {
    model = parse_model(bytes);
  } catch (const std::exception&) {
    refuse_file(file, "this is not a whole HiCLens model", "Choose a file that “hiclens-cli train” wrote");
  }
  if (model.facts[std::string(format_key)] != format_version) {
    refuse_file(file, "this model was saved by a later version of HiCLens", "Update HiCLens");
  }
  model.hash = sha256(bytes);
  return model;
}

void write_model(const std::filesystem::path& file, const Model& model) {
  Json header{{"__metadata__", model.facts}};
  header["__metadata__"]["method"] = model.method;
  header["__metadata__"][format_key] = format_version;
  std::string data;
  for (const auto& [name, weights] : model.weights) {
    const std::size_t begin = data.size();
    data.append(reinterpret_cast<const char*>(weights.values.data()), weights.values.size() * sizeof(float));
    header[name] = {{"dtype", "F32"}, {"shape", weights.shape}, {"data_offsets", {begin, data.size()}}};
  }
  std::string text = json_text(header);
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const auto size = std::bit_cast<std::array<char, 8>>(std::uint64_t{text.size()});
  write_file(file, std::string(size.begin(), size.end()) + text + data);
}

}  // namespace hiclens
