#include "io/models/checkpoint.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "io/binary.hpp"
#include "io/models/pickle.hpp"
#include "io/models/stored_numbers.hpp"
#include "io/zip_archive.hpp"

namespace hiclens {
namespace {

using Kind = PickleValue::Kind;
/// A storage's bytes, by its key.
using Storages = std::map<std::string, std::string_view>;

constexpr std::string_view zip_magic = "PK\x03\x04";
/// The low 64 bits of the legacy format's magic number.
constexpr std::uint64_t legacy_magic = 0xa86a20f9469cfc6c;

void require_in_checkpoint(bool sound) {
  if (!sound) throw std::out_of_range("checkpoint");
}

NumberType type_of(const PickleValue& storage) {
  const std::map<std::string, NumberType> types{{"torch.DoubleStorage", NumberType::float64},
                                                {"torch.FloatStorage", NumberType::float32},
                                                {"torch.HalfStorage", NumberType::float16},
                                                {"torch.BFloat16Storage", NumberType::bfloat16},
                                                {"torch.LongStorage", NumberType::int64}};
  return types.at(storage.items.at(1)->text);
}

const std::string& key_of(const PickleValue& storage) { return storage.items.at(2)->text; }

/// `room`: how many more numbers may be read. Tensors can share a storage, but not without end.
Weights read_tensor(const PickleValue& value, const Storages& storages, double& room) {
  const PickleValue& call = value.text.ends_with("parameter") ? *value.items.at(0) : value;
  const PickleValue& storage = *call.items.at(0);
  const NumberType type = type_of(storage);
  const std::string_view bytes = storages.at(key_of(storage));
  Weights weights;
  std::vector<std::int64_t> strides;
  double count = 1;
  auto last = static_cast<double>(call.items.at(1)->integer);
  require_in_checkpoint(last >= 0 && call.items.at(2)->items.size() <= 8);
  for (const PickleValue* size : call.items[2]->items) {
    strides.push_back(call.items.at(3)->items.at(strides.size())->integer);
    require_in_checkpoint(weights.shape.emplace_back(size->integer) > 0 && strides.back() >= 0);
    count *= static_cast<double>(size->integer);
    last += static_cast<double>(size->integer - 1) * static_cast<double>(strides.back());
  }
  room -= count;
  require_in_checkpoint(room >= 0 &&
                        (last + 1) * static_cast<double>(size_of(type)) <= static_cast<double>(bytes.size()));
  weights.values.resize(static_cast<std::size_t>(count));
  std::vector<std::int64_t> place(strides.size());
  for (std::int64_t at = call.items[1]->integer; float& number : weights.values) {
    number = number_at(bytes, at, type);
    for (std::size_t axis = place.size(); axis-- > 0; place[axis] = 0) {
      if (++place[axis] < weights.shape[axis]) {
        at += strides[axis];
        break;
      }
      at -= strides[axis] * (place[axis] - 1);
    }
  }
  return weights;
}

bool is_state_dict(const PickleValue* value) {
  return value->kind == Kind::dictionary && value->items.size() >= 2 && value->items[1]->kind == Kind::call;
}

Model read_state_dict(const PickleValue& root, const Storages& storages, std::size_t file_size) {
  const auto nested = std::ranges::find_if(root.items, is_state_dict);
  const PickleValue& dictionary = is_state_dict(&root) || nested == root.items.end() ? root : **nested;
  if (!is_state_dict(&dictionary)) throw UserError("it holds no named tensors");
  Model model;
  auto room = static_cast<double>(file_size);
  for (std::size_t at = 0; at + 1 < dictionary.items.size(); at += 2) {
    if (dictionary.items[at + 1]->kind == Kind::call)
      model.weights[dictionary.items[at]->text] = read_tensor(*dictionary.items[at + 1], storages, room);
  }
  return model;
}

Model parse_legacy(std::string_view bytes) {
  Unpickler pickles(bytes);
  if (static_cast<std::uint64_t>(pickles.next().integer) != legacy_magic)
    throw UserError("it is a pickle, but none that torch.save wrote");
  pickles.next();  // the format's version
  pickles.next();  // the system's sizes
  const PickleValue& root = pickles.next();
  const PickleValue& keys = pickles.next();
  std::map<std::string, NumberType> types;
  for (const PickleValue& value : pickles.values()) {
    if (value.kind == Kind::persistent) types[key_of(value)] = type_of(value);
  }
  Storages storages;
  std::string_view rest = pickles.rest();
  for (const PickleValue* key : keys.items) {
    const auto count = ByteCursor(rest).take<std::uint64_t>();
    rest.remove_prefix(sizeof count);
    const std::size_t size = size_of(types.at(key->text));
    require_in_checkpoint(count <= rest.size() / size);
    storages[key->text] = rest.substr(0, count * size);
    rest.remove_prefix(count * size);
  }
  return read_state_dict(root, storages, bytes.size());
}

Model parse_archive(std::string_view bytes) {
  std::map<std::string, std::string> entries;
  // Without the archive's own folder.
  for (auto& [name, content] : unzip(bytes, 8 * bytes.size()))
    entries[name.substr(name.find('/') + 1)] = std::move(content);
  Storages storages;
  for (const auto& [name, content] : entries) {
    if (name.starts_with("data/")) storages[name.substr(5)] = content;
  }
  Unpickler pickle(entries.at("data.pkl"));
  return read_state_dict(pickle.next(), storages, 8 * bytes.size());
}

}  // namespace

bool is_checkpoint(std::string_view bytes) {
  // A safetensors file can start like a pickle, but has a brace after its first number.
  return bytes.starts_with(zip_magic) || (bytes.starts_with('\x80') && bytes.size() > 8 && bytes[8] != '{');
}

Model parse_checkpoint(std::string_view bytes) {
  return bytes.starts_with(zip_magic) ? parse_archive(bytes) : parse_legacy(bytes);
}

}  // namespace hiclens
