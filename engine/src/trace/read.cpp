#include <algorithm>
#include <array>
#include <charconv>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/codes/simulation.hpp"
#include "diagnostics/reporter.hpp"
#include "fx2dio/trace.hpp"
#include "scene/limits.hpp"
#include "text/listing.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"
#include "trace/csv.hpp"

namespace fx2dio {
namespace {

enum Column : std::size_t { step, body, x, y, angle, vx, vy, omega };
constexpr std::array<std::string_view, 8> column_names{"step",  "body", "x",  "y",
                                                       "angle", "vx",   "vy", "omega"};

Location location_of(const CsvReader::Field& field) {
  return {static_cast<std::uint32_t>(field.offset)};
}

/// Stops at the first mistake, since all later rows would repeat it.
class TraceReader {
 public:
  TraceReader(const SourceFile& source, Reporter& reporter)
      : csv_(source.text(), source.content_start()), reporter_(reporter) {}

  std::optional<Trace> read() {
    read_header();
    while (!reporter_.failed() && csv_.next_row()) read_row();
    if (!reporter_.failed() && trace_.samples.empty()) fail(last_row_, "the trace has no rows");
    if (!reporter_.failed()) check_sample_is_whole();
    return reporter_.failed() ? std::nullopt : std::optional(std::move(trace_));
  }

 private:
  void fail(Location where, const std::string& what) {
    if (!reporter_.failed()) reporter_.report<codes::bad_trace>(where, what);
  }

  void read_header() {
    if (!csv_.next_row()) return fail({}, "the trace is empty");
    const auto& row = csv_.row();
    width_ = row.size();
    last_row_ = location_of(row.front());
    for (std::size_t index = 0; index < width_; ++index) {
      const auto* name = std::ranges::find(column_names, lower_case(row[index].text));
      if (name == column_names.end()) continue;
      std::optional<std::size_t>& place = places_[name - column_names.begin()];
      if (place) fail(location_of(row[index]), fmt::format("the column \"{}\" is repeated", *name));
      place = index;
    }
    for (const Column column : {step, body, x, y, angle}) {
      if (!places_[column]) {
        fail(last_row_, fmt::format("the header has no column \"{}\"", column_names[column]));
      }
    }
  }

  const CsvReader::Field& field(Column column) const {
    return csv_.row()[places_[column].value_or(0)];
  }

  double number(Column column) {
    if (!places_[column]) return 0;
    const std::string& text = field(column).text;
    const char* const end = text.data() + text.size();
    double value = 0;
    const auto [stop, error] =
        std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
    if (error != std::errc() || stop != end) refuse(column, "a number");
    return value;
  }

  void refuse(Column column, std::string_view wanted) {
    constexpr std::size_t longest_quoted = 40;
    const std::string& text = field(column).text;
    fail(location_of(field(column)),
         fmt::format("\"{}\" must be {}, not {}", column_names[column], wanted,
                     text.size() > longest_quoted ? "a long text" : '"' + text + '"'));
  }

  void read_row() {
    const auto& row = csv_.row();
    if (csv_.unclosed()) return fail(location_of(row.back()), "this quote is never closed");
    if (row.size() != width_) {
      return fail(location_of(row.front()), fmt::format("the row has {}, but the header has {}",
                                                        counted(row.size(), "field"), width_));
    }
    const double when = number(step);
    if (!(when >= 0 && when <= limits::steps) || when != std::floor(when))
      return refuse(step, fmt::format("a whole number from 0 to {}", limits::steps));
    if (trace_.samples.empty() || when != trace_.samples.back().step)
      start_sample(static_cast<int>(when));
    last_row_ = location_of(row.front());

    std::vector<BodyState>& states = trace_.samples.back().states;
    if (trace_.samples.size() == 1) trace_.bodies.push_back(field(body).text);
    if (states.size() == trace_.bodies.size())
      return fail(last_row_, "this step has more rows than the first step");
    if (field(body).text != trace_.bodies[states.size()])
      return refuse(body,
                    fmt::format("\"{}\", as at the first step", trace_.bodies[states.size()]));
    states.push_back(
        {{{number(x), number(y)}, number(angle)}, {number(vx), number(vy)}, number(omega)});
  }

  void start_sample(int when) {
    if (!trace_.samples.empty()) {
      const int last = trace_.samples.back().step;
      if (when < last) refuse(step, fmt::format("{} or later", last));
      check_sample_is_whole();
    }
    trace_.samples.push_back({when});
    trace_.samples.back().states.reserve(trace_.bodies.size());
  }

  void check_sample_is_whole() {
    const Trace::Sample& sample = trace_.samples.back();
    if (sample.states.size() == trace_.bodies.size()) return;
    fail(last_row_, fmt::format("step {} ends after {}, but the first step has {}", sample.step,
                                counted(sample.states.size(), "row"), trace_.bodies.size()));
  }

  CsvReader csv_;
  Reporter& reporter_;
  std::array<std::optional<std::size_t>, column_names.size()> places_;
  std::size_t width_ = 0;
  Location last_row_;
  Trace trace_;
};

}  // namespace

bool is_trace(std::string_view text) {
  constexpr std::size_t longest_header = 1024;
  const std::string_view start = text.substr(0, longest_header);
  const std::size_t first = std::min(start.find_first_not_of("\xEF\xBB\xBF \t\r\n"), start.size());
  const std::string line =
      lower_case(start.substr(first, start.find_first_of("\r\n", first) - first));
  const auto has = [&](std::string_view word) { return line.find(word) != std::string::npos; };
  return has("step") && has("body") && line.find_first_of("{:#") == std::string::npos;
}

LoadedTrace load_trace(std::string text, std::string name) {
  const auto source = std::make_shared<SourceFile>(std::move(name), std::move(text));
  Reporter reporter({source});
  LoadedTrace loaded;
  if (source->text().size() > limits::file_bytes) {
    reporter.report<codes::limit_exceeded>(Location{}, "the size of the trace",
                                           fmt::format("{} MiB", limits::file_bytes >> 20));
  } else if (!is_utf8(source->text())) {
    reporter.report<codes::not_utf8>(Location{});
  } else {
    loaded.trace = TraceReader(*source, reporter).read();
  }
  loaded.diagnostics = reporter.take();
  return loaded;
}

}  // namespace fx2dio
