#include "io/models/pickle.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/error.hpp"
#include "io/text_stream.hpp"

namespace hiclens {
namespace {

using Kind = PickleValue::Kind;

/// Far more than the largest state dict has.
constexpr std::size_t most_values = 2'000'000;
constexpr std::array allowed_names{"collections.OrderedDict",
                                   "torch._utils._rebuild_tensor",
                                   "torch._utils._rebuild_tensor_v2",
                                   "torch._utils._rebuild_parameter",
                                   "torch.DoubleStorage",
                                   "torch.FloatStorage",
                                   "torch.HalfStorage",
                                   "torch.BFloat16Storage",
                                   "torch.LongStorage"};

constexpr std::array numpy_names{"numpy.core.multiarray._reconstruct",
                                 "numpy._core.multiarray._reconstruct",
                                 "numpy.core.multiarray.scalar",
                                 "numpy._core.multiarray.scalar",
                                 "numpy.core.numeric._frombuffer",
                                 "numpy._core.numeric._frombuffer",
                                 "numpy.ndarray",
                                 "numpy.dtype"};

void require(bool sound) {
  if (!sound) throw std::out_of_range("pickle");
}

}  // namespace

std::string_view Unpickler::take(std::size_t bytes) {
  require(bytes <= rest_.size());
  return std::exchange(rest_, rest_.substr(bytes)).substr(0, bytes);
}

std::uint64_t Unpickler::take_number(std::size_t bytes) {
  std::uint64_t number = 0;
  std::memcpy(&number, take(bytes).data(), std::min(bytes, sizeof number));
  return number;
}

std::string Unpickler::take_line() {
  std::string line(take(rest_.find('\n')));
  take(1);
  return line;
}

void Unpickler::push(PickleValue value) {
  copied_items_ += value.items.size();
  require(values_.size() + copied_items_ < most_values);
  stack_.push_back(&values_.emplace_back(std::move(value)));
}

PickleValue& Unpickler::top() { return *stack_.at(stack_.size() - 1); }

PickleValue& Unpickler::pop() {
  PickleValue& value = top();
  stack_.pop_back();
  return value;
}

std::vector<const PickleValue*> Unpickler::pop_items(std::size_t count) {
  require(count <= stack_.size());
  std::vector<const PickleValue*> items(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
  stack_.resize(stack_.size() - count);
  return items;
}

std::vector<const PickleValue*> Unpickler::pop_to_mark() {
  const std::size_t mark = marks_.at(marks_.size() - 1);
  marks_.pop_back();
  return pop_items(stack_.size() - mark);
}

void Unpickler::push_global(const std::string& module, const std::string& name) {
  const std::string whole = module + "." + name;
  const bool has_labels = content_ == Content::labels;
  if (std::ranges::count(allowed_names, whole) == 0 &&
      (!has_labels || std::ranges::count(numpy_names, whole) == 0))
    throw UserError("it names “" + excerpt(whole) + "”, which is no part of plain " +
                    (has_labels ? "lists and arrays" : "weights"));
  push({.kind = Kind::global, .text = whole});
}

void Unpickler::add_items(const std::vector<const PickleValue*>& items) {
  std::ranges::copy(items, std::back_inserter(top().items));
}

bool Unpickler::read_value(unsigned char opcode) {
  const auto push_integer = [this](auto number) { push({Kind::integer, static_cast<std::int64_t>(number)}); };
  const auto push_text = [this](std::size_t size) {
    push({.kind = Kind::text, .text = std::string(take(size))});
  };
  switch (opcode) {
    case 'K':  // BININT1
      push_integer(take_number(1));
      break;
    case 'M':  // BININT2
      push_integer(take_number(2));
      break;
    case 'J':  // BININT
      push_integer(static_cast<std::int32_t>(take_number(4)));
      break;
    case 0x8a:  // LONG1
      push_integer(take_number(take_number(1)));
      break;
    case 'X':  // BINUNICODE
    case 'T':  // BINSTRING
    case 'B':  // BINBYTES
      push_text(take_number(4));
      break;
    case 'U':   // SHORT_BINSTRING
    case 'C':   // SHORT_BINBYTES
    case 0x8c:  // SHORT_BINUNICODE
      push_text(take_number(1));
      break;
    case 0x96:  // BYTEARRAY8
      push_text(take_number(8));
      break;
    case 'G': {  // BINFLOAT, with its highest byte first
      std::uint64_t bits = 0;
      for (const char byte : take(8)) bits = (bits << 8U) | static_cast<unsigned char>(byte);
      push({.kind = Kind::real, .real = std::bit_cast<double>(bits)});
      break;
    }
    case 0x88:  // NEWTRUE
    case 0x89:  // NEWFALSE
      push({.text = opcode == 0x88 ? "True" : "False"});
      break;
    case 'N':  // NONE
      push({});
      break;
    case 'i':    // INST
    case 'c': {  // GLOBAL
      const std::string module = take_line();
      push_global(module, take_line());
      require(opcode == 'c');
      break;
    }
    case 0x93: {  // STACK_GLOBAL
      const auto parts = pop_items(2);
      push_global(parts[0]->text, parts[1]->text);
      break;
    }
    default:
      return false;
  }
  return true;
}

void Unpickler::read_structure(unsigned char opcode) {
  switch (opcode) {
    case 0x80:  // PROTO
      take(1);
      break;
    case 0x95:  // FRAME
      take(8);
      break;
    case '(':  // MARK
      marks_.push_back(stack_.size());
      break;
    case '}':  // EMPTY_DICT
      push({Kind::dictionary});
      break;
    case ']':  // EMPTY_LIST
    case ')':  // EMPTY_TUPLE
      push({Kind::sequence});
      break;
    case 't':  // TUPLE
      push({.kind = Kind::sequence, .items = pop_to_mark()});
      break;
    case 0x85:  // TUPLE1
    case 0x86:  // TUPLE2
    case 0x87:  // TUPLE3
      push({.kind = Kind::sequence, .items = pop_items(opcode - 0x84)});
      break;
    case 'a':  // APPEND
      add_items(pop_items(1));
      break;
    case 's':  // SETITEM
      add_items(pop_items(2));
      break;
    case 'e':  // APPENDS
    case 'u':  // SETITEMS
      add_items(pop_to_mark());
      break;
    case 'q':  // BINPUT
    case 'r':  // LONG_BINPUT
      memo_[take_number(opcode == 'q' ? 1 : 4)] = &top();
      break;
    case 0x94:  // MEMOIZE
      memo_.emplace(memo_.size(), &top());
      break;
    case 'h':  // BINGET
    case 'j':  // LONG_BINGET
      stack_.push_back(memo_.at(take_number(opcode == 'h' ? 1 : 4)));
      break;
    case 'Q':  // BINPERSID
      push({.kind = Kind::persistent, .items = pop().items});
      break;
    case 'b': {  // BUILD
      const PickleValue& state = pop();
      top().state = &state;
      break;
    }
    case 'R': {  // REDUCE
      const auto call = pop_items(2);
      require(call[0]->kind == Kind::global);
      if (call[0]->text != allowed_names[0]) {
        push({Kind::call, 0, call[0]->text, call[1]->items});
        break;
      }
      // Python 2 passes an OrderedDict its pairs; Python 3 sets them afterwards.
      PickleValue dictionary{Kind::dictionary};
      for (const PickleValue* pair : call[1]->items.empty() ? call[1]->items : call[1]->items[0]->items) {
        require(pair->items.size() == 2);
        dictionary.items.insert(dictionary.items.end(), pair->items.begin(), pair->items.end());
      }
      push(std::move(dictionary));
      break;
    }
    default:
      require(false);
  }
}

const PickleValue& Unpickler::next() {
  memo_.clear();
  for (std::size_t read = 0;; ++read) {
    require(read < most_values);
    const auto opcode = static_cast<unsigned char>(take_number(1));
    if (opcode == '.') return pop();
    if (!read_value(opcode)) read_structure(opcode);
  }
}

}  // namespace hiclens
