#include "jobs/declare/field.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>

namespace hiclens {
namespace {

Json parse_whole(const Field& field, const std::string& word) {
  // A seed can be larger than a double holds exactly.
  std::uint64_t exact = 0;
  const char* last = word.data() + word.size();
  if (const auto [end, error] = std::from_chars(word.data(), last, exact);
      error == std::errc() && end == last)
    return exact;
  const std::optional<double> number = parse_number(word);
  if (!number || *number < 0 || *number > 0x1p53 || *number != std::floor(*number))
    throw UserError(std::format("{}: “{}” is not a whole number from 0 up.", field.option(), word));
  return std::llround(*number);
}

Json parse_choice(const Field& field, const std::string& word) {
  std::vector<std::string> names;
  for (const Field::Choice& choice : field.choices) {
    if (choice.name == lower_case(word)) return choice.name;
    names.push_back(choice.name);
  }
  throw UserError(std::format("{}: there is no “{}”. Choose one of {}.", field.option(), word,
                              listed(names, names.size())));
}

}  // namespace

Field& Field::labelled(std::string text, std::string if_unset) {
  label = std::move(text);
  unset_label = std::move(if_unset);
  return *this;
}

Field& Field::within(double low, double high) {
  least = low;
  most = high;
  return *this;
}

Field& Field::applies(bool holds, std::string when, Idle otherwise) {
  // Of several conditions, the first that fails is named.
  if (!has_effect) return *this;
  has_effect = holds;
  condition = std::move(when);
  idle = otherwise;
  return *this;
}

Field& Field::required() {
  is_required = true;
  return *this;
}

Field& Field::or_folder() {
  may_be_folder = true;
  return *this;
}

Field& Field::of_groups() {
  names_groups = true;
  return *this;
}

Field& Field::selecting() {
  role = Role::selection;
  return *this;
}

Field& Field::separated_by(char mark, int values) {
  delimiter = mark;
  count = values;
  return *this;
}

std::string Field::option() const {
  if (is_positional()) return "INPUT";
  if (name == "output") return "-o";
  return (name.size() == 1 ? "-" : "--") + name;
}

std::vector<Json> Field::values() const {
  const Json value = get();
  std::vector<Json> all = value.is_array() ? value.get<std::vector<Json>>() : std::vector<Json>(1, value);
  std::erase_if(all, [](const Json& each) {
    return each.is_null() || (each.is_string() && each.get_ref<const std::string&>().empty());
  });
  return all;
}

std::vector<std::filesystem::path> Field::files() const {
  std::vector<std::filesystem::path> all;
  if (!names_files()) return all;
  for (const Json& value : values()) all.emplace_back(value.get<std::string>());
  return all;
}

std::string Field::word_for(const Json& value) const {
  if (value.is_string()) return value;
  if (type == Type::size && value.get<Bp>() % 1000 == 0) return std::format("{}kb", value.get<Bp>() / 1000);
  return value.is_number_float() ? std::format("{}", value.get<double>()) : value.dump();
}

Json Field::parse(const std::string& word) const {
  if (type == Type::whole) return parse_whole(*this, word);
  if (type == Type::choice) return parse_choice(*this, word);
  if (type == Type::number) {
    if (const auto number = parse_number(word)) return *number;
    throw UserError(std::format("{}: “{}” is not a number.", option(), word));
  }
  if (type == Type::size) {
    if (const auto size = parse_bp(word); size && *size > 0) return *size;
    throw UserError(std::format("{}: “{}” is not a size such as 40000, 40kb or 1Mb.", option(), word));
  }
  return word;
}

void Field::check_limits() const {
  for (const Json& value : values()) {
    if (!value.is_number() || std::clamp(value.get<double>(), least, most) == value.get<double>()) continue;
    throw UserError(std::format("{} must lie between {} and {}.", option(), least, most));
  }
  if (count > 0 && std::ssize(values()) != count)
    throw UserError(std::format("{} takes {} values.", option(), count));
}

void Field::take(const std::vector<std::string>& words) const {
  Json parsed = Json::array();
  for (const std::string& word : words) parsed.push_back(parse(word));
  if (is_list) {
    set(parsed);
  } else {
    set(parsed.empty() ? initial : parsed.back());
  }
}

Field& FieldList::custom(std::string name, Field::Type type, std::string help, std::function<Json()> get,
                         std::function<void(const Json&)> set) {
  return fields_.emplace_back(Field{.name = std::move(name),
                                    .type = type,
                                    .help = std::move(help),
                                    .get = std::move(get),
                                    .set = std::move(set),
                                    .section = section});
}

Field& FieldList::size(std::string name, Bp& value, std::string help) {
  return custom(
      std::move(name), Field::Type::size, std::move(help),
      [&value] { return value > 0 ? Json(value) : Json(); },
      [&value](const Json& json) { value = json.is_null() ? 0 : json.get<Bp>(); });
}

Field& FieldList::output(std::string name, std::filesystem::path& file, std::string help) {
  Field& field = bind(std::move(name), Field::Type::output, file, std::move(help));
  field.role = Field::Role::destination;
  return field;
}

const Field* FieldList::find(std::string_view name) const {
  const auto found = std::ranges::find(fields_, name, &Field::name);
  return found == fields_.end() ? nullptr : &*found;
}

std::vector<std::string> FieldList::check() const {
  std::vector<std::string> notes;
  for (const Field& field : fields_) {
    if (!field.is_given()) continue;
    if (!field.has_effect && field.idle == Field::Idle::refused)
      throw UserError(std::format("{} applies only {}. Leave it out.", field.option(), field.condition));
    if (!field.has_effect)
      notes.push_back(
          std::format("Note: {} changes nothing here. It applies only {}.", field.option(), field.condition));
    field.check_limits();
  }
  return notes;
}

void FieldList::require_all() const {
  for (const Field& field : fields_) {
    if (field.is_required && !field.is_given())
      throw UserError(std::format("{} is required: {}.", field.option(), field.help));
  }
}

}  // namespace hiclens
