#pragma once

#include <functional>
#include <map>
#include <set>

#include "io/model.hpp"

namespace thaw::io::model {

/// Finds a file that the model file `model` names. Such names are often as they were on their author's machine: with
/// backslashes, in another folder or in another letter case. Throws BadInput.
Path findBeside(const Path& model, std::string name);

/// What a reader has to tell the user about one model.
class Warnings {
 public:
  explicit Warnings(const Path& model) : model_(textFromPath(model)) {}

  void add(std::string_view warning);
  /// Notes a feature that would change the model's look and that Thaw does not draw. They are all named in one line.
  void leaveOut(std::string feature) { leftOut_.insert(std::move(feature)); }
  [[nodiscard]] std::vector<std::string> lines() const;

 private:
  [[nodiscard]] std::string lineFor(std::string_view warning) const;

  std::string model_;
  std::vector<std::string> lines_;
  std::set<std::string> leftOut_;
};

/// How a texture uses its alpha channel.
struct AlphaUse {
  float lowest = 1;
  float highest = 1;
  bool cutOut = false;  ///< Its texels are clear or solid, except along the edges between the two.
};

/// The images of one model, each read once however many materials use it.
class Textures {
 public:
  /// The paths of the image files that it reads are added to `files`.
  Textures(Warnings& warnings, std::vector<std::string>& files) : warnings_(warnings), files_(files) {}

  /// Reads an image that the model file `model` names. Throws BadInput.
  [[nodiscard]] Image readBeside(const Path& model, const std::string& name) const;
  /// Calls `read` the first time that `name` is asked for. If that throws BadInput, it warns and returns null.
  std::shared_ptr<const Image> get(const std::string& name, const std::function<Image()>& read);
  /// With no `texture`, the result is that of a solid one.
  AlphaUse alphaOf(const std::shared_ptr<const Image>& texture);

 private:
  Warnings& warnings_;
  std::vector<std::string>& files_;
  std::map<std::string, std::shared_ptr<const Image>> images_;
  std::map<const Image*, AlphaUse> alphas_{{nullptr, {}}};
};

}  // namespace thaw::io::model
