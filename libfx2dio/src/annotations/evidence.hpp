#pragma once

#include <memory>
#include <optional>

#include "annotations/groups.hpp"
#include "annotations/native_view.hpp"
#include "annotations/objects.hpp"

// What a file's annotations say, and what was edited since they were written.
namespace fx2dio::annotations {

struct ColliderMark {
  std::vector<int> covers;
  Groups edits;  ///< a new collider's hold its shape
};

/// One of the file's bodies, joints or images.
struct Mark {
  enum class Fate {
    plain,  ///< stays as it is
    used,   ///< gives way to what it stood for
  };

  std::optional<Tag> tag;  ///< nothing for a new object
  Groups edits;
  std::vector<ColliderMark> colliders;
  Fate fate = Fate::plain;
};

/// The file's objects of one family, by part, so that a holder comes first in its kind.
using Members = PerFamily<std::vector<int>>;

/// A family, or a copy of one, whose holder is still there.
template <class Source>
struct Kin {
  const Tag* holder = nullptr;
  bool is_copy = false;
  Members members;
  Census missing;  ///< negative where there are more than there were
  Source source;   ///< as it was, where the holder's values are unedited

  int index() const { return holder->lineage.source; }
};

/// A source body and then those that were fused with it.
using Wholes = std::vector<Body>;

struct Evidence {
  Carrier carrier = Carrier::rube;
  Header header;
  Scene settings;  ///< the source without its objects
  Groups edits;    ///< to the settings
  PerFamily<std::vector<Mark>> marks;
  std::vector<Kin<Wholes>> bodies;
  std::vector<Kin<Joint>> joints;
  std::vector<Kin<Image>> images;
  std::vector<Members> headless_linkages;  ///< the rest of each joint whose holder was deleted
  bool damaged = false;  ///< some annotation was, so what seems deleted may not be

  std::vector<std::unique_ptr<Document>> documents;  ///< which the tags point into
};

/// `header` is the scene's parsed annotation. Reports what is damaged; nothing when that is.
std::optional<Evidence> gather_evidence(const Scene& scene, Node header, Reporter& reporter);

/// A source body that has no holder of its own. Nothing when its tag is damaged.
std::optional<Body> lodged_body(const Tag& guest);

}  // namespace fx2dio::annotations
