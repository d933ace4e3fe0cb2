#include "lint/schema/check.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fx2dio/joint.hpp"

namespace fx2dio::linting {
namespace {

bool has_type(const Assertion& type, Node node) {
  if (node.is_map()) return type.allows(Type::object);
  if (node.is_sequence()) return type.allows(Type::array);
  if (type.allows(Type::number) && node.number()) return true;
  if (type.allows(Type::string) && node.text()) return true;
  if (type.allows(Type::boolean) && node.boolean()) return true;
  if (type.allows(Type::null) && node.kind() == Kind::null) return true;
  const auto number = node.number();
  return type.allows(Type::integer) && number && *number == std::trunc(*number);
}

bool spells(Node node, Node choice) {
  if (choice.text()) return node.text() == choice.text();
  if (choice.number()) return node.number() == choice.number();
  if (choice.boolean()) return node.boolean() == choice.boolean();
  return choice.kind() == Kind::null && node.kind() == Kind::null;
}

class Walk {
 public:
  /// Without a list for the faults, it only tells whether there are any.
  Walk(const Schema& schema, std::vector<Fault>* faults) : schema_(schema), faults_(faults) {}

  bool visit(const Term* term, Node node, Node parent) {
    if (term == nullptr) return true;
    if (term->forbids_all) return fail({Fault::Cause::forbidden, node, parent, term});

    bool sound = true;
    for (const Assertion* assertion : term->assertions) {
      if (passes(*assertion, node)) continue;
      sound = fail({Fault::Cause::value, node, parent, term, assertion});
      if (assertion->keyword == Keyword::type || faults_ == nullptr) return false;
      break;
    }
    if (node.is_map()) sound &= visit_members(*term, node);
    if (node.is_sequence()) sound &= visit_items(*term, node);
    for (const Term* part : term->all_of) sound &= visit(part, node, parent);
    if (term->condition != nullptr) {
      sound &= visit(holds(term->condition, node) ? term->if_met : term->if_not_met, node, parent);
    }
    return sound;
  }

 private:
  bool fail(const Fault& fault) {
    if (faults_ != nullptr) faults_->push_back(fault);
    return false;
  }

  bool holds(const Term* term, Node node) const {
    return Walk(schema_, nullptr).visit(term, node, {});
  }

  /// Nothing is reported unless valijson says so.
  bool passes(const Assertion& assertion, Node node) const {
    const std::optional<bool> glance = screen(assertion, node);
    if (glance && (*glance || faults_ == nullptr)) return *glance;
    return schema_.judge_of(assertion).accepts(node);
  }

  /// Empty where only valijson can tell.
  std::optional<bool> screen(const Assertion& assertion, Node node) const {
    const double bound = assertion.bound;
    const auto size = static_cast<double>(node.size());
    switch (assertion.keyword) {
      case Keyword::type:
        return has_type(assertion, node);
      case Keyword::choice:
        if (node.is_map() || node.is_sequence()) return {};
        return std::ranges::any_of(assertion.values, [&](Node each) { return spells(node, each); });
      case Keyword::minimum:
        return node.number().value_or(bound) >= bound;
      case Keyword::exclusive_minimum:
        return node.number().value_or(unlimited) > bound;
      case Keyword::maximum:
        return node.number().value_or(bound) <= bound;
      case Keyword::exclusive_maximum:
        return node.number().value_or(-unlimited) < bound;
      case Keyword::min_items:
        return !node.is_sequence() || size >= bound;
      case Keyword::max_items:
        return !node.is_sequence() || size <= bound;
      case Keyword::pattern:
        return node.text() ? std::nullopt : std::optional(true);
      case Keyword::required:
        return !node.is_map() || std::ranges::all_of(assertion.values, [&](Node key) {
          return static_cast<bool>(node[key.text().value_or("")]);
        });
      case Keyword::any_of:
        return std::ranges::any_of(assertion.branches,
                                   [&](const Term* branch) { return holds(branch, node); });
      case Keyword::unscreened:
        break;
    }
    return {};
  }

  bool visit_members(const Term& term, Node map) {
    if (term.keys.empty() && term.patterned_members.empty() && term.other_members == nullptr &&
        term.key_names == nullptr) {
      return true;
    }
    bool sound = true;
    const Term* const outer = std::exchange(enclosing_, &term);
    for (const Node member : map) {
      if (term.key_names != nullptr) sound &= visit_key(*term.key_names, member, map);
      sound &= visit_member(term, outer, member, map);
      if (!sound && faults_ == nullptr) break;
    }
    enclosing_ = outer;
    return sound;
  }

  bool visit_member(const Term& term, const Term* outer, Node member, Node map) {
    const Term* const named = term.member(member.key());
    bool known = named != nullptr;
    bool sound = visit(named, member, map);
    for (const auto& [pattern, patterned] : term.patterned_members) {
      if (!pattern.accepts(member.key())) continue;
      known = true;
      sound &= visit(patterned, member, map);
    }
    if (known || term.other_members == nullptr) return sound;
    if (!term.other_members->forbids_all) return visit(term.other_members, member, map);
    return fail({Fault::Cause::stray_key, member, map, &term, nullptr, outer});
  }

  bool visit_key(const Term& names, Node member, Node map) {
    for (const Assertion* assertion : names.assertions) {
      if (schema_.judge_of(*assertion).accepts(member.key())) continue;
      return fail({Fault::Cause::key_name, member, map, &names, assertion});
    }
    return true;
  }

  bool visit_items(const Term& term, Node list) {
    bool sound = true;
    std::size_t index = 0;
    for (const Node item : list) {
      const bool listed = index < term.first_items.size();
      sound &= visit(listed ? term.first_items[index] : term.other_items, item, list);
      ++index;
    }
    return sound;
  }

  const Schema& schema_;
  std::vector<Fault>* faults_;
  const Term* enclosing_ = nullptr;
};

}  // namespace

bool has_type_for(const Term* term, Node node) {
  if (term == nullptr) return true;
  const auto suits = [&](const Term* part) { return has_type_for(part, node); };
  const auto meets = [&](const Assertion* assertion) {
    if (assertion->keyword == Keyword::type) return has_type(*assertion, node);
    return assertion->keyword != Keyword::any_of || std::ranges::any_of(assertion->branches, suits);
  };
  return std::ranges::all_of(term->assertions, meets) && std::ranges::all_of(term->all_of, suits);
}

std::vector<Fault> faults_of(const Schema& schema, Node root) {
  std::vector<Fault> faults;
  Walk(schema, &faults).visit(&schema.root(), root, {});
  return faults;
}

}  // namespace fx2dio::linting
