#include <charconv>

#include "annotations/codec.hpp"
#include "annotations/compare.hpp"
#include "text/json.hpp"
#include "text/number.hpp"

namespace fx2dio::annotations {
namespace {

/// Whether it is a float32, as printed with the 15 digits or more that exporters use.
bool is_float(double value) {
  constexpr double printing_error = 1e-14;
  return std::abs(value - as_float32(value)) <= printing_error * std::abs(value);
}

/// Whether a file that holds `written` gives `value` back. A value with more digits than a float32
/// was derived, as radians are from degrees, and needs them all to turn back into what was typed.
constexpr auto reads_back = [](double value, double written) {
  constexpr double dust = 1e-9;  // which a writer may sweep away
  if (static_cast<float>(value) != static_cast<float>(written)) return false;
  if (std::abs(value) < dust) return value == 0;
  return std::isinf(value) || is_float(value) || as_written(value) == value;
};

class Encoder {
 public:
  explicit Encoder(std::string& out) : out_(out) {}

  template <Keyed Type>
  void changes(const Type& value, const Type& base) {
    out_ += '{';
    each_field(
        [&](std::string_view key, Group, const auto& field, const auto& usual) {
          if (same(field, usual, reads_back)) return;
          name(key);
          write(field);
          out_ += ',';
        },
        value, base);
    close('}');
  }

 private:
  void name(std::string_view key) { out_.append("\"").append(key).append("\":"); }

  void close(char bracket) {
    if (out_.back() == ',') out_.pop_back();
    out_ += bracket;
  }

  void write(bool flag) { out_ += flag ? "true" : "false"; }
  void write(const std::string& text) { append_json_string(out_, text); }
  void write(const Changes& changes) { out_ += changes.text.empty() ? "{}" : changes.text; }

  void write(double number) {
    if (!std::isfinite(number)) return append_json_string(out_, unlimited_word);
    if (is_float(number)) return append_number(out_, number);
    digits(number);
  }

  void digits(auto number) {
    std::array<char, 32> text{};
    out_.append(text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr);
  }

  void choice(std::string_view key, const auto& value) {
    out_ += '{';
    name(key);
    write(value);
    out_ += '}';
  }

  template <class... Choices>
  void write(const std::variant<Choices...>& value) {
    if constexpr ((std::same_as<Choices, Polygon> || ...)) {
      const auto* polygon = std::get_if<Polygon>(&value);
      if (polygon != nullptr && *polygon == box_from(polygon->vertices.front())) {
        return choice(box_key, polygon->vertices.front());
      }
    }
    std::visit([&](const auto& held) { choice(names_in(value)[value.index()], held); }, value);
  }

  template <class Type>
  void write(const std::optional<Type>& value) {
    if (value) return write(*value);
    out_ += "null";
  }

  template <class Type>
  void write(const std::vector<Type>& values) {
    out_ += '[';
    for (const Type& value : values) {
      write(value);
      out_ += ',';
    }
    close(']');
  }

  /// Leaves off the last parts while they are at their defaults, unless they are numbers.
  template <Listed Type>
  void write(const Type& value) {
    out_ += '[';
    std::size_t needed = out_.size();
    const auto add = [&]<class Part>(const Part& part, const Part& usual) {
      write(part);
      out_ += ',';
      if (std::is_arithmetic_v<Part> || !same(part, usual, reads_back)) needed = out_.size();
    };
    const auto parts = parts_of(value);
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (add(std::get<I>(parts), std::get<I>(parts_of(blank<Type>))), ...);
    }
    (std::make_index_sequence<std::tuple_size_v<decltype(parts)>>());
    out_.resize(needed);
    close(']');
  }

  template <class Type>
  void write(const Type& value) {
    if constexpr (Keyed<Type>) {
      changes(value, blank<Type>);
    } else if constexpr (std::is_enum_v<Type>) {
      append_json_string(out_, names_in(value)[static_cast<std::size_t>(value)]);
    } else {
      digits(static_cast<int>(value));
    }
  }

  std::string& out_;
};

}  // namespace

template <class Type>
std::string encode(const Type& value, const Type& base) {
  constexpr std::size_t usual_size = 192;
  std::string text;
  text.reserve(usual_size);
  Encoder(text).changes(value, base);
  if (text == "{}") text.clear();
  return text;
}

template std::string encode(const Tag&, const Tag&);
template std::string encode(const Header&, const Header&);
template std::string encode(const Scene&, const Scene&);
template std::string encode(const Body&, const Body&);
template std::string encode(const Collider&, const Collider&);
template std::string encode(const Joint&, const Joint&);
template std::string encode(const Image&, const Image&);

}  // namespace fx2dio::annotations
