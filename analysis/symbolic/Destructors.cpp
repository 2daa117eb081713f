// Destructors run only on a failing path, for trackers to see what they read.
// So those of a function's own objects all run as it ends, and their effects on
// the path are dropped.
#include "analysis/symbolic/Evaluate.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::symbolic {

/// Objects may own each other in a chain or a ring.
constexpr unsigned MaxNesting = 32;

static bool hasOwnDeleter(QualType Type) {
  return standardClassName(Type) == "unique_ptr" &&
         standardClassName(typeArgumentsOf(Type).back()) != "default_delete";
}

static bool hasOwnDestructor(const CXXRecordDecl *Class) {
  const CXXDestructorDecl *Destructor = Class->getDestructor();
  return Destructor && Destructor->isUserProvided();
}

/// What a derived class does at its end cannot be told from the type.
static bool hasVirtualDestructor(const CXXRecordDecl *Class) {
  return Class && Class->getDestructor() && Class->getDestructor()->isVirtual();
}

/// Whether the end of such an object runs code beyond the standard library's.
static bool actsWhenDestroyed(QualType Type,
                              llvm::SmallPtrSetImpl<const Decl *> &Asked) {
  if (!Type.isNull() && Type->isDependentType())
    return !Type->isPointerType() && !Type->isArrayType();
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class || Class->hasTrivialDestructor() || !Asked.insert(Class).second)
    return false;
  Type = Class->getASTContext().getBaseElementType(Type);
  auto Acts = [&](QualType Part) { return actsWhenDestroyed(Part, Asked); };
  if (!standardClassName(Type).empty() || isContainer(Type))
    return hasOwnDeleter(Type) || llvm::any_of(typeArgumentsOf(Type), Acts);
  return hasOwnDestructor(Class) || hasVirtualDestructor(Class) ||
         llvm::any_of(Class->bases(),
                      [&](auto &Base) { return Acts(Base.getType()); }) ||
         llvm::any_of(Class->fields(),
                      [&](auto *Field) { return Acts(Field->getType()); });
}

static bool actsWhenDestroyed(QualType Type) {
  llvm::SmallPtrSet<const Decl *, 8> Asked;
  return actsWhenDestroyed(Type, Asked);
}

/// Takes the place of a destructor that is not entered.
static void destroyUnseen(const Place *Object, const Gap *Cause, State &S) {
  llvm::SaveAndRestore Skipping(S.Run->Skipping, Cause);
  escape(Value::pointer(Object), S);
}

void destroyAtExit(const Place *Object, State &S) {
  if (actsWhenDestroyed(Object->Type))
    S.Running.ToDestroy.insert(Object);
}

void destroyPointee(const Value &Pointer, QualType Type, State &S,
                    unsigned Depth) {
  if (!S.Run->ask(&Tracker::isFailing, S) || !actsWhenDestroyed(Type))
    return;
  if (Pointer.Target && !hasVirtualDestructor(classOf(Type)))
    destroy(Pointer.Target, Type, S, Depth + 1);
  else
    escape(Pointer, S);
}

void destroy(const Place *Object, QualType Type, State &S, unsigned Depth) {
  if (!S.Run->ask(&Tracker::isFailing, S) || !actsWhenDestroyed(Type))
    return;
  const CXXRecordDecl *Class = classOf(Type);
  StringRef Name = standardClassName(Type);
  if (Depth > MaxNesting)
    return destroyUnseen(Object, S.Run->leaveGap(Limit::CallDepth), S);
  if (Type->isDependentType())
    return escape(Value::pointer(Object), S);
  if (isOneOf(Name, {"unique_ptr", "shared_ptr"}) && !hasOwnDeleter(Type))
    return destroyPointee(S.load(Object), typeArgumentsOf(Type)[0], S, Depth);
  if (Type->isArrayType() || !Name.empty() || isContainer(Type))
    return escape(Value::pointer(Object), S);

  if (hasOwnDestructor(Class)) {
    auto [Definition, Skipped] = S.Run->calleeFor(Class->getDestructor(), S);
    if (!Definition)
      return destroyUnseen(Object, Skipped, S);
    State Copy = S;
    Copy.Result = Value();
    S.Run->enter(Definition, {}, Object, std::move(Copy));
  }
  for (const FieldDecl *Member : Class->fields())
    if (actsWhenDestroyed(Member->getType()))
      destroy(Object->field(Member), Member->getType(), S, Depth + 1);
  for (const CXXBaseSpecifier &Base : Class->bases())
    destroy(Object, Base.getType(), S, Depth + 1);
}

void destroyLocals(State &S) {
  if (!S.Run->ask(&Tracker::isFailing, S))
    return;
  if (const FunctionDecl *Function = S.frame().Where->Function)
    for (const ParmVarDecl *Parameter : Function->parameters())
      destroyAtExit(S.World->variable(Parameter, S.frame().Where), S);
  for (const Place *Local : std::exchange(S.Running.ToDestroy, {}))
    destroy(Local, Local->Type, S);
}

} // namespace cudalint::symbolic
