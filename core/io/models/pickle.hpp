#pragma once

// Reads the part of Python's pickle format that state dicts and plain data use. Nothing is called: a call is
// only recorded, and a name outside the allow-list refuses the file.

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace hiclens {

struct PickleValue {
  enum class Kind : std::uint8_t {
    other,
    integer,
    real,
    text,
    global,
    sequence,
    dictionary,
    call,
    persistent
  };

  Kind kind = Kind::other;
  std::int64_t integer = 0;
  /// Also bytes, or a global's or a callable's name.
  std::string text;
  /// A dictionary's keys and values in turn; a call's arguments; the parts of a persistent id.
  std::vector<const PickleValue*> items;
  double real = 0;
  /// What a call's result was to be set to.
  const PickleValue* state = nullptr;
};

class Unpickler {
 public:
  enum class Content : std::uint8_t { weights, labels };

  explicit Unpickler(std::string_view bytes, Content content = Content::weights)
      : rest_(bytes), content_(content) {}

  /// The next pickle, which lives as long as this does. Throws UserError for a name that is not
  /// allowed, and std::out_of_range for damage.
  const PickleValue& next();
  /// All that have been read, at any depth.
  [[nodiscard]] const std::deque<PickleValue>& values() const { return values_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view take(std::size_t bytes);
  std::uint64_t take_number(std::size_t bytes);
  std::string take_line();
  void push(PickleValue value);
  PickleValue& top();
  PickleValue& pop();
  std::vector<const PickleValue*> pop_items(std::size_t count);
  std::vector<const PickleValue*> pop_to_mark();
  void push_global(const std::string& module, const std::string& name);
  void add_items(const std::vector<const PickleValue*>& items);
  bool read_value(unsigned char opcode);
  void read_structure(unsigned char opcode);

  std::string_view rest_;
  Content content_;
  std::deque<PickleValue> values_;
  std::size_t copied_items_ = 0;
  std::vector<PickleValue*> stack_;
  std::vector<std::size_t> marks_;
  std::map<std::uint64_t, PickleValue*> memo_;
};

}  // namespace hiclens
