#include "io/clips/bone_names.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace thaw::io {
namespace {

using NodesByName = std::map<std::string, std::size_t>;

bool isPunctuation(unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; }

/// Maya puts namespaces before a colon, and paths before a bar.
std::string_view withoutNamespace(std::string_view name) { return name.substr(name.find_last_of(":|") + 1); }

/// No prefix, and then the beginnings that most names share. Each ends at punctuation or before a capital letter.
std::vector<std::string_view> likelyPrefixes(const Rig& rig) {
  constexpr std::size_t kMostPrefixes = 6;
  std::map<std::string_view, int> counts;
  for (const std::string& whole : rig.names) {
    const std::string_view name = isHelperNode(whole) ? "" : withoutNamespace(whole);
    for (std::size_t i = 1; i < name.size(); ++i) {
      if (isPunctuation(name[i]) || (name[i] >= 'A' && name[i] <= 'Z')) ++counts[name.substr(0, i)];
    }
  }
  std::vector<std::string_view> prefixes;
  for (const auto& [prefix, count] : counts) {
    if (count > 1) prefixes.push_back(prefix);
  }
  std::ranges::stable_sort(prefixes, std::greater(), [&](std::string_view prefix) { return counts[prefix]; });
  prefixes.resize(std::min(prefixes.size(), kMostPrefixes));
  prefixes.insert(prefixes.begin(), "");
  return prefixes;
}

/// Where a bone and a mesh share a name, the bone is the one with children, or else the one deeper in the tree.
NodesByName nodesByName(const Rig& rig, std::string_view prefix) {
  std::vector<bool> hasChildren(rig.nodes.size());
  for (const Rig::Node& node : rig.nodes) {
    if (node.parent >= 0) hasChildren[node.parent] = true;
  }
  NodesByName nodes;
  for (std::size_t node = 0; node < rig.names.size(); ++node) {
    const std::string_view name = withoutNamespace(rig.names[node]);
    std::string plain = lowered(name.substr(name.starts_with(prefix) ? prefix.size() : 0));
    std::erase_if(plain, isPunctuation);
    if (plain.empty() || isHelperNode(name)) continue;
    std::size_t& chosen = nodes.try_emplace(plain, node).first->second;
    if (!hasChildren[chosen]) chosen = node;
  }
  return nodes;
}

}  // namespace

std::vector<std::optional<std::size_t>> matchBones(const Rig& rig, const Rig& other) {
  // A skeleton's prefix is not known, so the pair of guesses that matches the most bones wins.
  std::vector<NodesByName> othersByPrefix;
  for (const std::string_view prefix : likelyPrefixes(other)) othersByPrefix.push_back(nodesByName(other, prefix));
  std::vector<std::optional<std::size_t>> best(rig.nodes.size());
  std::size_t mostMatched = 0;
  for (const std::string_view prefix : likelyPrefixes(rig)) {
    const NodesByName own = nodesByName(rig, prefix);
    for (const NodesByName& others : othersByPrefix) {
      std::vector<std::optional<std::size_t>> matches(rig.nodes.size());
      std::size_t matched = 0;
      for (const auto& [name, node] : own) {
        const auto found = others.find(name);
        if (found == others.end()) continue;
        matches[node] = found->second;
        ++matched;
      }
      if (matched > mostMatched) best = std::move(matches);
      mostMatched = std::max(mostMatched, matched);
    }
  }
  return best;
}

}  // namespace thaw::io
