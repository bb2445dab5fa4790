#include "io/models/model_file.hpp"

#include <openssl/sha.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <format>

#include "base/error.hpp"
#include "base/files.hpp"
#include "io/json_forms.hpp"
#include "io/models/checkpoint.hpp"
#include "io/models/stored_numbers.hpp"
#include "methods/neural/tile_models.hpp"

namespace hiclens {
namespace {

constexpr std::size_t largest_model = std::size_t{2} << 30;
constexpr std::string_view format_key = "hiclens_format";
constexpr std::string_view format_version = "1";

std::string sha256(const std::string& bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  std::string hex;
  for (const unsigned char byte : digest) hex += std::format("{:02x}", byte);
  return hex;
}

Weights parse_tensor(const Json& entry, std::string_view data) {
  const std::map<std::string, NumberType> types{{"F64", NumberType::float64},
                                                {"F32", NumberType::float32},
                                                {"F16", NumberType::float16},
                                                {"BF16", NumberType::bfloat16},
                                                {"I64", NumberType::int64}};
  const NumberType type = types.at(entry.at("dtype"));
  Weights weights{entry.at("shape"), {}};
  const std::array<std::size_t, 2> offsets = entry.at("data_offsets");
  double count = 1;
  for (const std::int64_t size : weights.shape) count *= static_cast<double>(std::max<std::int64_t>(size, 0));
  if (offsets[0] >= offsets[1] || offsets[1] > data.size() ||
      count * static_cast<double>(size_of(type)) != static_cast<double>(offsets[1] - offsets[0])) {
    throw std::out_of_range("weights");
  }
  weights.values.resize(static_cast<std::size_t>(count));
  for (std::size_t at = 0; float& value : weights.values)
    value = number_at(data.substr(offsets[0]), at++, type);
  return weights;
}

Model parse_safetensors(std::string_view bytes) {
  std::uint64_t header_size = 0;
  const std::string_view rest = bytes.substr(sizeof header_size);
  std::memcpy(&header_size, bytes.data(), sizeof header_size);
  const std::string_view data = rest.substr(header_size);
  const Json header = Json::parse(rest.substr(0, header_size));
  Model model;
  std::size_t least_bytes = 0;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") {
      model.facts = entry;
      continue;
    }
    least_bytes += 2 * (model.weights[name] = parse_tensor(entry, data)).values.size();
    if (least_bytes > data.size()) throw std::out_of_range("weights overlap");
  }
  return model;
}

/// Without the counters of batch norms, and without the prefix that DataParallel adds.
void tidy_names(Model& model) {
  std::map<std::string, Weights> tidied;
  for (auto& [name, weights] : model.weights) {
    if (!name.ends_with("num_batches_tracked"))
      tidied[name.substr(name.starts_with("module.") ? 7 : 0)] = std::move(weights);
  }
  model.weights = std::move(tidied);
}

}  // namespace

Model read_weights(const std::filesystem::path& file) {
  const std::string bytes = read_bytes(file, largest_model);
  if (bytes.starts_with("version https://git-lfs"))
    refuse_file(file, "this is a Git LFS pointer, not the model itself",
                "Download the file that it stands for");
  Model model;
  try {
    model = is_checkpoint(bytes) ? parse_checkpoint(bytes) : parse_safetensors(bytes);
  } catch (const UserError& error) {
    refuse_file(file, error.what(), "Nothing in it was run. Save the network's state_dict() alone");
  } catch (const std::exception&) {
    refuse_file(file, "this is not a whole HiCLens model, safetensors file or PyTorch checkpoint",
                "Copy or download it again");
  }
  tidy_names(model);
  model.hash = sha256(bytes);
  return model;
}

Model read_model(const std::filesystem::path& file) {
  Model model = read_weights(file);
  if (const auto format = model.facts.find(std::string(format_key)); format != model.facts.end()) {
    if (format->second != format_version)
      refuse_file(file, "this model was saved by a later version of HiCLens", "Update HiCLens");
    model.method = model.facts["method"];
    return model;
  }
  const auto architecture = recognise(model);
  if (!architecture) {
    refuse_file(file, "its tensors are those of none of ScHiCEDRN, DeepHiC, HiCSR, HiCPlus and LoopEnhance",
                "Choose a generator's weights");
  }
  model.method = name_of(architecture->net);
  model.facts = {{"trained_by", "another program"}, {"architecture", architecture->describe()}};
  return model;
}

void write_model(const std::filesystem::path& file, const Model& model, Storage storage) {
  Json header{{"__metadata__", model.facts}};
  header["__metadata__"]["method"] = model.method;
  header["__metadata__"][format_key] = format_version;
  std::string data;
  const auto append = [&](const auto& values) {
    data.append(reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes());
  };
  for (const auto& [name, weights] : model.weights) {
    const std::size_t begin = data.size();
    constexpr float largest_half = 65'504;
    const bool halved =
        storage == Storage::float16 && !Model::is_statistic(name) &&
        std::ranges::all_of(weights.values, [](float value) { return std::abs(value) <= largest_half; });
    if (halved) {
      std::vector<Eigen::half> halves(weights.values.size());
      std::ranges::transform(weights.values, halves.begin(),
                             [](float value) { return static_cast<Eigen::half>(value); });
      append(halves);
    } else {
      append(weights.values);
    }
    header[name] = {
        {"dtype", halved ? "F16" : "F32"}, {"shape", weights.shape}, {"data_offsets", {begin, data.size()}}};
  }
  std::string text = json_text(header);
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const auto size = std::bit_cast<std::array<char, 8>>(std::uint64_t{text.size()});
  write_file(file, std::string(size.begin(), size.end()) + text + data);
}

}  // namespace hiclens
