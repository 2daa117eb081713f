// A map from pointers whose copies share the entries that neither has changed.
// Copying takes constant time, and comparing two copies takes time in
// proportion to their differences. LLVM's ImmutableMap offers no such
// comparison, and never changes an entry in place.
#pragma once

#include "llvm/ADT/STLExtras.h"

#include <array>
#include <memory>

namespace cudalint::symbolic {

template <class Object, class Mapped> class SharedMap {
public:
  using Key = const Object *;

  /// Null if there is none. It lasts until the map changes.
  const Mapped *find(Key Wanted) const {
    const Node *At = Root.get();
    for (unsigned Level = 0; At && !At->Own; ++Level)
      At = childrenOf(At)[slotOf(Wanted, Level)].get();
    return At && At->Own == Wanted ? &static_cast<const Leaf *>(At)->Content
                                   : nullptr;
  }
  bool contains(Key Wanted) const { return find(Wanted); }
  Mapped lookup(Key Wanted) const {
    const Mapped *Found = find(Wanted);
    return Found ? *Found : Mapped();
  }
  size_t size() const { return Size; }

  void set(Key Where, const Mapped &Content) {
    Link *At = &Root;
    for (unsigned Level = 0; *At && (*At)->Own != Where; ++Level)
      At = &ownChildren(*At, Level)[slotOf(Where, Level)];
    Size += !*At;
    if (At->use_count() == 1)
      static_cast<Leaf &>(**At).Content = Content;
    else
      *At = std::make_shared<Leaf>(Leaf{{Where}, Content});
  }

  void erase(Key Where) {
    if (!contains(Where))
      return;
    --Size;
    erase(Root, Where, 0);
  }

  /// Calls \p Visit with each key and its content, in no fixed order.
  void forEach(auto &&Visit) const { visit(Root.get(), nullptr, Visit); }

  /// Likewise, but leaves out the entries that are shared with \p Other.
  void forEachUnshared(const SharedMap &Other, auto &&Visit) const {
    visit(Root.get(), Other.Root.get(), Visit);
  }

private:
  static constexpr unsigned BitsPerLevel = 3;

  struct Node {
    /// Null in a branch.
    Key Own = nullptr;
  };
  using Link = std::shared_ptr<Node>;
  using Links = std::array<Link, 1 << BitsPerLevel>;
  struct Leaf : Node {
    Mapped Content;
  };
  struct Branch : Node {
    Links Children;
  };

  /// An odd factor spreads the addresses, and keeps them distinct.
  static size_t slotOf(Key Where, unsigned Level) {
    uint64_t Spread = reinterpret_cast<uintptr_t>(Where) * 0x9E3779B97F4A7C15;
    return Spread << (Level * BitsPerLevel) >> (64 - BitsPerLevel);
  }

  static const Links &childrenOf(const Node *At) {
    return static_cast<const Branch *>(At)->Children;
  }

  /// Makes \p At a branch that no other map has.
  static Links &ownChildren(Link &At, unsigned Level) {
    if (Key Lone = At->Own) {
      auto Split = std::make_shared<Branch>();
      Split->Children[slotOf(Lone, Level)] = std::move(At);
      At = std::move(Split);
    } else if (At.use_count() > 1) {
      At = std::make_shared<Branch>(static_cast<const Branch &>(*At));
    }
    return static_cast<Branch &>(*At).Children;
  }

  static void erase(Link &At, Key Where, unsigned Level) {
    if (!At->Own) {
      Links &Children = ownChildren(At, Level);
      erase(Children[slotOf(Where, Level)], Where, Level + 1);
      if (llvm::any_of(Children, [](const Link &Each) { return !!Each; }))
        return;
    }
    At.reset();
  }

  static void visit(const Node *Mine, const Node *Theirs, auto &Visit) {
    if (!Mine || Mine == Theirs)
      return;
    if (Mine->Own)
      return Visit(Mine->Own, static_cast<const Leaf *>(Mine)->Content);
    bool BothBranch = Theirs && !Theirs->Own;
    for (auto [Slot, Child] : llvm::enumerate(childrenOf(Mine)))
      visit(Child.get(), BothBranch ? childrenOf(Theirs)[Slot].get() : Theirs,
            Visit);
  }

  Link Root;
  size_t Size = 0;
};

} // namespace cudalint::symbolic
