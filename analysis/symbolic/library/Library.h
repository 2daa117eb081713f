// The functions and classes of the C and C++ libraries that carry pointers,
// numbers and text around. They are known by name, as their bodies may be
// absent.
#pragma once

#include "analysis/symbolic/Evaluate.h"

namespace cudalint::symbolic {

class LibraryModel : public Tracker {
public:
  /// \p FollowsTextLists keeps the texts of a list, wherever more are inserted.
  explicit LibraryModel(bool FollowsTextLists = false)
      : FollowsTextLists(FollowsTextLists) {}

  bool evalCall(const CallSyntax &Call, State &S, Outcomes &) override;
  bool evalConstruct(const clang::CXXConstructExpr *Construct,
                     State &S) override;
  void onUnseenCall(UnseenCall &Call, State &S) override;

private:
  bool FollowsTextLists;
};

/// The value of a call. Empty if the model does not know the call.
using Modelled = std::optional<Value>;

// Memory.cpp

Modelled callMemoryFunction(const CallSyntax &Call, State &S);
Modelled callCopyFunction(const CallSyntax &Call, State &S);
Modelled callOnPointerLike(const CallSyntax &Call, State &S);

// Library.cpp

const Place *tuplePart(const Place *Tuple, QualType Type, int64_t Index);
void makeTuple(const Place *To, QualType Type, Exprs Parts, State &S);

// Containers.cpp

/// Whether it has done what a constructor, assign() or `=` does.
bool fillContainer(const Place *Container, QualType Type, Exprs Arguments,
                   State &S);
Modelled accessSpan(const CallSyntax &Call, State &S);
Modelled accessContainer(const CallSyntax &Call, const Expr *Object, State &S);
Modelled changeContainer(const CallSyntax &Call, bool FollowsTextLists,
                         State &S);
Modelled appendUnresolved(const CallSyntax &Call, State &S);
Modelled collectStrings(const CallSyntax &Call, State &S);
/// The elements that are known to end a container of unknown length.
SmallVector<Value> tailOf(const Place *Container, const State &S);

// Texts.cpp

using Pieces = SmallVector<const Term *, 0>;
/// What a call leaves in its result, or in its first operand. Empty if it is
/// not known to make a text.
Pieces composeText(const CallSyntax &Call, State &S);

} // namespace cudalint::symbolic
