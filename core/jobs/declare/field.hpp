#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/json_forms.hpp"

namespace hiclens {

/// One option of a job, bound to the member that holds its value. The command line, the copied command, the
/// project, keys, provenance, the guard on outputs, forms and the manual all work from these.
struct Field {
  enum class Type : std::uint8_t { flag, whole, number, size, text, choice, input, output };
  /// Fields that choose cells or name outputs do not change what becomes of one cell.
  enum class Role : std::uint8_t { setting, selection, destination };
  /// What becomes of an option that is given where it has no effect.
  enum class Idle : std::uint8_t {
    refused,
    /// For one whose wish holds anyway, such as a seed where nothing is drawn at random.
    noted
  };
  struct Choice {
    std::string name;
    /// For a form; empty to show the name.
    std::string label;
  };

  /// The option without its dashes.
  std::string name;
  Type type = Type::text;
  std::string help;
  /// Null is no value. A list is an array.
  std::function<Json()> get;
  std::function<void(const Json&)> set;
  Role role = Role::setting;
  /// The heading that it stands under in the help; empty for the job's own options.
  std::string section;
  /// A form shows the fields that have one.
  std::string label;
  /// What no value stands for, such as "The whole genome".
  std::string unset_label;
  /// The value of a new job.
  Json initial;
  /// What is used while it has none, if that is known.
  Json implied;
  double least = std::numeric_limits<double>::lowest();
  double most = std::numeric_limits<double>::max();
  std::vector<Choice> choices;
  bool is_list = false;
  /// Between a list's values on the command line. With a space, it has exactly `count`.
  char delimiter = ',';
  int count = 0;
  bool is_required = false;
  /// An output that is a folder if its name has no ending.
  bool may_be_folder = false;
  /// Its values are names of groups or labels.
  bool names_groups = false;
  bool has_effect = true;
  /// Completes "It applies only …".
  std::string condition;
  Idle idle = Idle::refused;

  Field& labelled(std::string text, std::string if_unset = {});
  Field& within(double low, double high);
  Field& applies(bool holds, std::string when, Idle otherwise = Idle::refused);
  Field& required();
  Field& or_folder();
  Field& of_groups();
  Field& selecting();
  Field& separated_by(char mark, int values);

  /// "--seed", "-k" or "INPUT".
  [[nodiscard]] std::string option() const;
  [[nodiscard]] bool is_positional() const { return name == positional_name; }
  [[nodiscard]] bool names_files() const { return type == Type::input || type == Type::output; }
  /// A flag that is on, off, or left to the job. It has a second option, --no-NAME.
  [[nodiscard]] bool has_negation() const { return type == Type::flag && initial.is_null(); }
  [[nodiscard]] bool is_given() const { return get() != initial; }
  /// Its values as a list, without empty ones.
  [[nodiscard]] std::vector<Json> values() const;
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

  /// A value as it is typed, and back. `parse` refuses a word that is none.
  [[nodiscard]] std::string word_for(const Json& value) const;
  [[nodiscard]] Json parse(const std::string& word) const;
  void check_limits() const;
  /// Sets it from its words.
  void take(const std::vector<std::string>& words) const;

  static constexpr std::string_view positional_name = "inputs";
};

/// What is known of a job's inputs once they are open. Until then every option may apply.
struct InputFacts {
  bool has_tables = true;
  /// A table of many cells.
  bool has_library = true;
  bool has_prediction = true;
};

/// A job's fields. They point into the job, and say when they apply as it stood when they were declared.
class FieldList {
 public:
  explicit FieldList(InputFacts known = {}) : facts(known) {}

  /// A flag, a number or text, by the type of `value`, which may be optional or a list.
  template <typename Value>
  Field& add(std::string name, Value& value, std::string help) {
    return bind(std::move(name), type_of<typename Plain<Value>::Type>(), value, std::move(help));
  }
  /// Base pairs; zero is no value.
  Field& size(std::string name, Bp& value, std::string help);
  template <typename Value>
  Field& input(std::string name, Value& file, std::string help) {
    return bind(std::move(name), Field::Type::input, file, std::move(help));
  }
  Field& output(std::string name, std::filesystem::path& file, std::string help);
  /// `names` has pairs of a name and what it stands for.
  template <typename Value, typename Names>
  Field& choice(std::string name, Value& value, const Names& names, std::string help);
  /// For a value that no member holds as it is.
  Field& custom(std::string name, Field::Type type, std::string help, std::function<Json()> get,
                std::function<void(const Json&)> set);

  [[nodiscard]] auto begin() { return fields_.begin(); }
  [[nodiscard]] auto end() { return fields_.end(); }
  [[nodiscard]] auto begin() const { return fields_.begin(); }
  [[nodiscard]] auto end() const { return fields_.end(); }
  /// Null if there is none.
  [[nodiscard]] const Field* find(std::string_view name) const;

  /// Refuses a value out of range, and an option that would have no effect. Returns the notes on those that
  /// are not refused.
  [[nodiscard]] std::vector<std::string> check() const;
  void require_all() const;

  InputFacts facts;
  /// Of the fields that are added from now on.
  std::string section;
  /// The result depends on cells beyond those that it names.
  bool draws_on_other_cells = false;
  /// It takes the method that the project's toolbar has.
  bool uses_saved_method = false;

 private:
  template <typename Value>
  struct Plain {
    using Type = Value;
    static constexpr bool is_list = false;
    static constexpr bool is_optional = false;
  };
  template <typename Value>
  struct Plain<std::optional<Value>> : Plain<Value> {
    static constexpr bool is_optional = true;
  };
  template <typename Value>
  struct Plain<std::vector<Value>> : Plain<Value> {
    static constexpr bool is_list = true;
  };

  template <typename Value>
  static constexpr Field::Type type_of() {
    if (std::is_same_v<Value, bool>) return Field::Type::flag;
    if (std::is_integral_v<Value>) return Field::Type::whole;
    return std::is_floating_point_v<Value> ? Field::Type::number : Field::Type::text;
  }

  /// `write` and `read` turn one plain value into JSON and back.
  template <typename Value, typename Write, typename Read>
  Field& bind(std::string name, Field::Type type, Value& value, std::string help, const Write& write,
              const Read& read);
  template <typename Value>
  Field& bind(std::string name, Field::Type type, Value& value, std::string help);

  std::deque<Field> fields_;
};

template <typename Value, typename Write, typename Read>
Field& FieldList::bind(std::string name, Field::Type type, Value& value, std::string help, const Write& write,
                       const Read& read) {
  const auto get = [&value, write] {
    Json json;
    if constexpr (Plain<Value>::is_list) {
      json = Json::array();
      for (const auto& each : value) json.push_back(write(each));
    } else if constexpr (Plain<Value>::is_optional) {
      if (value) json = write(*value);
    } else {
      json = write(value);
    }
    return json;
  };
  const auto set = [&value, read](const Json& json) {
    value = Value();
    if constexpr (Plain<Value>::is_list) {
      for (const Json& each : json) value.push_back(read(each));
    } else if (!json.is_null()) {
      value = read(json);
    }
  };
  Field& field = custom(std::move(name), type, std::move(help), get, set);
  field.is_list = Plain<Value>::is_list;
  return field;
}

template <typename Value>
Field& FieldList::bind(std::string name, Field::Type type, Value& value, std::string help) {
  using Type = Plain<Value>::Type;
  constexpr bool is_path = std::is_same_v<Type, std::filesystem::path>;
  const auto write = [](const Type& plain) {
    if constexpr (is_path) {
      return Json(plain.string());
    } else {
      return Json(plain);
    }
  };
  const auto read = [](const Json& json) -> Type {
    if constexpr (std::is_same_v<Type, int>) {
      // So that a number past all limits is refused, and does not wrap round.
      return static_cast<int>(
          std::clamp<double>(json, std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
    } else {
      return json.get<std::conditional_t<is_path, std::string, Type>>();
    }
  };
  return bind(std::move(name), type, value, std::move(help), write, read);
}

template <typename Value, typename Names>
Field& FieldList::choice(std::string name, Value& value, const Names& names, std::string help) {
  using Type = Plain<Value>::Type;
  using Entry = std::pair<std::string, Type>;
  const std::vector<Entry> entries(names.begin(), names.end());
  const auto write = [entries](Type plain) {
    return Json(std::ranges::find(entries, plain, &Entry::second)->first);
  };
  const auto read = [entries](const Json& json) {
    const auto found = std::ranges::find(entries, json.get<std::string>(), &Entry::first);
    if (found == entries.end()) throw UserError("There is no choice “" + json.get<std::string>() + "”.");
    return found->second;
  };
  Field& field = bind(std::move(name), Field::Type::choice, value, std::move(help), write, read);
  for (const Entry& entry : entries) field.choices.push_back({entry.first});
  return field;
}

}  // namespace hiclens
