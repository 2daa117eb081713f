// What trackers know about a path or a call: at most one object of each type,
// so that the owner need not know the types. Copies share the objects until one
// of them is edited.
#pragma once

#include "llvm/ADT/SmallVector.h"

#include <memory>

namespace cudalint::symbolic {

class FactMap {
public:
  /// A default object if there is none. It lasts until the next edit().
  template <class Fact> const Fact &get() const {
    for (const auto &[Type, Known] : Facts)
      if (Type == &Key<Fact>)
        return *static_cast<const Fact *>(Known.get());
    static const Fact Default{};
    return Default;
  }

  template <class Fact> Fact &edit() {
    std::shared_ptr<void> *Own = nullptr;
    for (auto &[Type, Known] : Facts)
      if (Type == &Key<Fact>)
        Own = &Known;
    if (!Own)
      Own = &Facts.emplace_back(&Key<Fact>, std::make_shared<Fact>()).second;
    else if (Own->use_count() > 1)
      *Own = std::make_shared<Fact>(get<Fact>());
    return *static_cast<Fact *>(Own->get());
  }

private:
  template <class Fact> static inline char Key;

  llvm::SmallVector<std::pair<const char *, std::shared_ptr<void>>, 2> Facts;
};

} // namespace cudalint::symbolic
