#pragma once

#include <map>
#include <utility>
#include <vector>

#include "lowering/lowering.hpp"

namespace fx2dio::search {

/// One decision about one object of the source.
struct Question {
  const Topic* topic;
  int source;
  int rule_of_thumb;
};

/// Answers from a table where it has an entry, and notes what it was asked.
class Choices final : public Chooser {
 public:
  int choose(const Topic& topic, int source, int rule_of_thumb) override {
    asked_.push_back({&topic, source, rule_of_thumb});
    return answer_to(asked_.back());
  }

  int answer_to(const Question& question) const {
    const auto found = answers_.find({question.topic->name, question.source});
    return found != answers_.end() ? found->second : question.rule_of_thumb;
  }

  void set(const Question& question, int answer) {
    answers_[{question.topic->name, question.source}] = answer;
  }

  bool empty() const { return answers_.empty(); }

  /// In the order of asking, since the last call.
  std::vector<Question> take_questions() { return std::exchange(asked_, {}); }

 private:
  std::map<std::pair<std::string_view, int>, int> answers_;
  std::vector<Question> asked_;
};

}  // namespace fx2dio::search
