#include "analysis/device/Layouts.h"

#include "analysis/Syntax.h"
#include "analysis/device/DeviceCode.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cudalint {
namespace {

const CXXRecordDecl *recordOf(QualType Type) {
  const CXXRecordDecl *Record = classOf(Type);
  return Record && !Record->isInvalidDecl() && !Record->isDependentContext()
             ? Record
             : nullptr;
}

struct LayoutRecorder {
  Pass &P;
  Layouts &Found;
  const ASTContext &AST = P.ast();
  /// The kernels and device variables that host code names.
  llvm::MapVector<const ValueDecl *, Note> Named;
  llvm::DenseSet<const CXXRecordDecl *> KnownToHost;
  /// By whether they were met crossing.
  llvm::DenseSet<const CXXRecordDecl *> Seen[2];

  void run() {
    for (const FunctionDecl *Function : P.userFunctions())
      if (P.Summary.ForHost &&
          executionSpace(*Function) == ExecutionSpace::Host)
        scanHostCode(Function->getBody());
    for (const auto &[Entry, How] : Named)
      add(*Entry, How);
    for (const FunctionDecl *Function : P.userFunctions())
      if (Function->hasAttr<CUDAGlobalAttr>())
        add(*Function, std::nullopt);
    for (const DeviceFunction &Function : P.analysis<DeviceCode>().functions())
      for (const Use &Used : Function.Uses)
        if (Used.What == Use::Variable &&
            P.isUserCode(Used.Target->getLocation()))
          add(*Used.Target, std::nullopt);
  }

  void scanHostCode(const Stmt *Node) {
    if (!Node || isa<LambdaExpr>(Node))
      return;
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Node))
      noteKnown(Size->getTypeOfArgument());
    if (const auto *Member = dyn_cast<MemberExpr>(Node);
        Member && Member->isArrow())
      noteKnown(Member->getBase()->getType()->getPointeeType());
    if (const auto *Value = dyn_cast<Expr>(Node))
      noteKnown(Value->getType());
    if (const auto *Reference = dyn_cast<DeclRefExpr>(Node)) {
      const ValueDecl *Entry = Reference->getDecl();
      const auto *Variable = dyn_cast<VarDecl>(Entry);
      if ((Entry->hasAttr<CUDAGlobalAttr>() ||
           (Variable && Variable->hasGlobalStorage() &&
            !isHostVariable(*Variable))) &&
          !Named.contains(Entry))
        Named.try_emplace(Entry,
                          P.note(Reference->getLocation(),
                                 "the host hands it to the device through " +
                                     quotedName(*Entry)));
    }
    for (const Stmt *Child : Node->children())
      scanHostCode(Child);
  }

  /// A container of a type knows that type's size too.
  void noteKnown(QualType Type) {
    const CXXRecordDecl *Record = recordOf(Type);
    if (!Record || !KnownToHost.insert(Record).second)
      return;
    if (const auto *Instance =
            dyn_cast<ClassTemplateSpecializationDecl>(Record);
        Instance && !P.isUserCode(Instance->getLocation()))
      for (const TemplateArgument &Argument :
           Instance->getTemplateArgs().asArray())
        if (Argument.getKind() == TemplateArgument::Type)
          noteKnown(Argument.getAsType());
  }

  void add(const ValueDecl &Entry, const std::optional<Note> &Crossing) {
    if (const auto *Kernel = dyn_cast<FunctionDecl>(&Entry))
      for (const ParmVarDecl *Parameter : Kernel->parameters())
        add(Parameter->getType(), Crossing);
    else
      add(Entry.getType(), Crossing);
  }

  void add(QualType Type, const std::optional<Note> &Crossing) {
    if (QualType Pointee = Type->getBaseElementTypeUnsafe()->getPointeeType();
        !Pointee.isNull()) {
      // The host may pass on an address without knowing what lies there.
      const CXXRecordDecl *Record = recordOf(Pointee);
      return add(Pointee, !Record || KnownToHost.contains(Record)
                              ? Crossing
                              : std::nullopt);
    }
    const CXXRecordDecl *Record = recordOf(Type);
    if (!Record || !Seen[Crossing.has_value()].insert(Record).second)
      return;
    if (P.isUserCode(Record->getLocation()) &&
        !P.hasErrorsIn(Record->getSourceRange())) {
      Layout &Shape = Found[nameOf(AST.getCanonicalTagType(Record))];
      if (!Shape.Crossing)
        Shape = layoutOf(*Record, Crossing);
    }
    for (const CXXBaseSpecifier &Base : Record->bases())
      add(Base.getType(), Crossing);
    for (const FieldDecl *Field : Record->fields())
      add(Field->getType(), Crossing);
  }

  Layout layoutOf(const CXXRecordDecl &Record,
                  const std::optional<Note> &Crossing) const {
    const ASTRecordLayout &Placed = AST.getASTRecordLayout(&Record);
    Layout Shape{P.site(Record.getLocation()),
                 static_cast<uint64_t>(Placed.getSize().getQuantity()),
                 static_cast<uint64_t>(Placed.getAlignment().getQuantity()),
                 {},
                 Crossing};
    for (const FieldDecl *Field : Record.fields())
      Shape.Members.push_back(
          {Field->getNameAsString(), nameOf(Field->getType()),
           Placed.getFieldOffset(Field->getFieldIndex()),
           Field->isBitField() ? Field->getBitWidthValue()
                               : AST.getTypeSize(Field->getType()),
           P.site(Field->getLocation())});
    if (Record.isLambda())
      for (auto [Member, Capture] : llvm::zip(Shape.Members, Record.captures()))
        Member.Name = Capture.capturesVariable()
                          ? Capture.getCapturedVar()->getNameAsString()
                          : "this";
    return Shape;
  }

  std::string nameOf(QualType Type) const {
    return Type.getCanonicalType().getUnqualifiedType().getAsString(
        AST.getPrintingPolicy());
  }
};

} // namespace

Layouts::Layouts(Pass &P) { LayoutRecorder{P, *this}.run(); }

} // namespace cudalint
