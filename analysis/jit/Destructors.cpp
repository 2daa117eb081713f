// Destructors matter only in that one may show the log. So those of a
// function's own objects all run as it ends, and their other effects are
// dropped.
#include "analysis/jit/Interpreter.h"

#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudalint::jit {

/// Objects may own each other in a chain or a ring.
constexpr unsigned MaxNesting = 8;

static const CXXRecordDecl *classOf(QualType Type) {
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr
                    : Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Class ? Class->getDefinition() : nullptr;
}

static llvm::SmallVector<QualType> typeArgumentsOf(const CXXRecordDecl *Class) {
  llvm::SmallVector<QualType> Types;
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class))
    for (const TemplateArgument &Argument :
         Instance->getTemplateArgs().asArray())
      for (const TemplateArgument &Each :
           Argument.getKind() == TemplateArgument::Pack
               ? Argument.getPackAsArray()
               : ArrayRef(Argument))
        if (Each.getKind() == TemplateArgument::Type)
          Types.push_back(Each.getAsType());
  return Types;
}

static bool hasOwnDeleter(QualType Type) {
  return standardClassName(Type) == "unique_ptr" &&
         standardClassName(
             typeArgumentsOf(Type->getAsCXXRecordDecl()).back()) !=
             "default_delete";
}

static bool hasOwnDestructor(const CXXRecordDecl *Class) {
  const CXXDestructorDecl *Destructor = Class->getDestructor();
  return Destructor && Destructor->isUserProvided();
}

/// What a derived class does at its end cannot be told from the type.
static bool hasVirtualDestructor(const CXXRecordDecl *Class) {
  return Class && Class->getDestructor() && Class->getDestructor()->isVirtual();
}

bool Interpreter::actsWhenDestroyed(QualType Type, unsigned Depth) const {
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class || Class->hasTrivialDestructor() || Depth > MaxNesting)
    return false;
  Type = AST.getBaseElementType(Type);
  auto Acts = [&](QualType Part) { return actsWhenDestroyed(Part, Depth + 1); };
  if (!standardClassName(Type).empty() || isContainer(Type))
    return hasOwnDeleter(Type) || llvm::any_of(typeArgumentsOf(Class), Acts);
  return hasOwnDestructor(Class) || hasVirtualDestructor(Class) ||
         llvm::any_of(Class->bases(),
                      [&](const CXXBaseSpecifier &Base) {
                        return Acts(Base.getType());
                      }) ||
         llvm::any_of(Class->fields(), [&](const FieldDecl *Member) {
           return Acts(Member->getType());
         });
}

void Interpreter::addGuard(const Place *Object, State &S) {
  if (actsWhenDestroyed(Object->Type) &&
      !llvm::is_contained(S.Running.Guards, Object))
    S.Running.Guards.push_back(Object);
}

void Interpreter::destroyPointee(const Value &Pointer, QualType Type, State &S,
                                 unsigned Depth) {
  if (S.Failures.empty() || !actsWhenDestroyed(Type))
    return;
  if (Pointer.Target && !hasVirtualDestructor(classOf(Type)))
    destroy(Pointer.Target, Type, S, Depth + 1);
  else
    noteReachable(Pointer, S);
}

void Interpreter::destroy(const Place *Object, QualType Type, State &S,
                          unsigned Depth) {
  if (S.Failures.empty() || !actsWhenDestroyed(Type))
    return;
  const CXXRecordDecl *Class = classOf(Type);
  bool IsTooDeep = Depth > MaxNesting;
  if (!IsTooDeep &&
      isOneOf(standardClassName(Type), {"unique_ptr", "shared_ptr"}) &&
      !hasOwnDeleter(Type))
    return destroyPointee(S.load(Object), typeArgumentsOf(Class).front(), S,
                          Depth);
  if (IsTooDeep || Type->isArrayType() || !standardClassName(Type).empty() ||
      isContainer(Type))
    return noteReachable(Value::pointer(Object), S);

  if (hasOwnDestructor(Class)) {
    const FunctionDecl *Definition = definitionToEnter(Class->getDestructor());
    if (!Definition)
      return noteReachable(Value::pointer(Object), S);
    State Copy = S;
    Copy.Result = Value();
    enter(Definition, {}, Object, std::move(Copy));
  }
  for (const FieldDecl *Member : Class->fields())
    if (actsWhenDestroyed(Member->getType()))
      destroy(World.field(Object, Member), Member->getType(), S, Depth + 1);
  for (const CXXBaseSpecifier &Base : Class->bases())
    destroy(Object, Base.getType(), S, Depth + 1);
}

void Interpreter::destroyGuards(State &S) {
  if (S.Failures.empty())
    return;
  if (const FunctionDecl *Function = Current.Where->Function)
    for (const ParmVarDecl *Parameter : Function->parameters())
      addGuard(World.variable(Parameter, Current.Where), S);
  for (const Place *Guard : std::exchange(S.Running.Guards, {}))
    destroy(Guard, Guard->Type, S);
}

} // namespace cudalint::jit
