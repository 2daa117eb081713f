#include "tool/passes/ParseErrors.h"

#include "analysis/device/DeviceCode.h"
#include "support/Text.h"
#include "tool/passes/Parser.h"
#include "tool/passes/preamble/IncludeRecorder.h"

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace cudalint {

/// Errors after which the tree is whole.
static bool isHarmless(unsigned Id) {
  // Inline PTX, judged as the host's assembly.
  if (DiagnosticIDs::getCategoryNameFromID(
          DiagnosticIDs::getCategoryNumberForDiag(Id)) ==
      "Inline Assembly Issue")
    return true;
  switch (Id) {
  // Clang's own rules for kernels.
  case diag::err_cuda_device_exceptions:
  case diag::err_cuda_vla:
  case diag::err_ref_bad_target_global_initializer:
  // Stricter readings of C++ than nvcc's.
  case diag::err_template_kw_missing:
  case diag::err_typename_missing:
  case diag::err_typename_missing_template:
  case diag::err_access:
  case diag::err_alignas_underaligned:
  case diag::err_missing_dependent_template_keyword:
  case diag::err_mismatched_exception_spec:
  case diag::err_switch_into_protected_scope:
    return true;
  default:
    return false;
  }
}

static ErrorKind kindOf(unsigned Id) {
  switch (Id) {
  case diag::err_undeclared_var_use:
  case diag::err_undeclared_use:
  case diag::err_unknown_typename:
  case diag::err_no_member:
  case diag::err_no_template:
  case diag::err_no_member_template:
  case diag::err_typename_nested_not_found:
  case diag::err_not_found_by_two_phase_lookup:
  case diag::err_field_designator_unknown:
  case diag::err_unknown_template_name:
    return ErrorKind::Undeclared;
  case diag::err_ovl_no_viable_function_in_call:
  case diag::err_ovl_no_viable_member_function_in_call:
    return ErrorKind::NoOverload;
  case diag::err_ovl_ambiguous_call:
    return ErrorKind::Ambiguous;
  case diag::err_template_instantiate_undefined:
    return ErrorKind::Incomplete;
  case diag::err_static_assert_failed:
  case diag::err_static_assert_requirement_failed:
    return ErrorKind::Assertion;
  case diag::err_pp_hash_error:
    return ErrorKind::Directive;
  default:
    return ErrorKind::Other;
  }
}

/// The first name that a message of Clang's quotes.
static StringRef firstQuoted(StringRef Message) {
  return Message.split('\'').second.split('\'').first;
}

/// The namespace or class in which a lookup failed, if the error names one.
static const DeclContext *scopeOf(const Diagnostic &Info) {
  for (unsigned I = 0; I < Info.getNumArgs(); ++I) {
    // NOLINTBEGIN(performance-no-int-to-ptr): Clang keeps them as numbers.
    if (Info.getArgKind(I) == DiagnosticsEngine::ak_declcontext)
      return reinterpret_cast<const DeclContext *>(Info.getRawArg(I));
    if (Info.getArgKind(I) == DiagnosticsEngine::ak_qualtype)
      return QualType::getFromOpaquePtr(
                 reinterpret_cast<void *>(Info.getRawArg(I)))
          ->getAsTagDecl();
    // NOLINTEND(performance-no-int-to-ptr)
  }
  return nullptr;
}

void ParseErrors::readNote(const Diagnostic &Info) {
  Error &Last = Errors.back();
  switch (Info.getID()) {
  case diag::note_ovl_candidate_explicit_arg_mismatch_named:
  case diag::note_ovl_candidate_explicit_arg_mismatch_unnamed:
    Last.MayBeConstant = true;
    return;
  case diag::note_previous_definition:
  case diag::note_previous_declaration:
  case diag::note_previous_use:
    if (Compiler.getLangOpts().CUDA && LastId == diag::err_redefinition &&
        Info.getLocation().isValid())
      noteEarlierDefinition(Info.getLocation());
    if (SmallString<32> Buffer; Last.UserLoc.isValid())
      Redeclared.emplace_back(Lexer::getSpelling(
          Compiler.getSourceManager().getSpellingLoc(Last.Loc), Buffer,
          Compiler.getSourceManager(), Compiler.getLangOpts()));
    return;
  default:
    return;
  }
}

void ParseErrors::noteEarlierDefinition(SourceLocation Loc) {
  const SourceManager &Sources = Compiler.getSourceManager();
  auto IsToolkits = [&](SourceLocation Place) {
    StringRef File = Sources.getFilename(Sources.getExpansionLoc(Place));
    return Sources.isInSystemHeader(Place) && Kit.hasHeader(File.str());
  };
  Error &Last = Errors.back();
  // Either may come first.
  SourceLocation Own = Last.Loc, Theirs = Loc;
  if (IsToolkits(Own))
    std::swap(Own, Theirs);
  if (IsToolkits(Theirs) && !Sources.isInSystemHeader(Own))
    Last = {Own, Own, ErrorKind::Collision, Last.Message, Theirs};
}

SourceLocation ParseErrors::userLine(SourceLocation Loc) const {
  auto IsUsers = [&](SourceLocation Place) {
    return Place.isValid() &&
           !Compiler.getSourceManager().isInSystemHeader(Place);
  };
  if (IsUsers(Loc))
    return Loc;
  if (Compiler.hasSema())
    for (const auto &Step :
         llvm::reverse(Compiler.getSema().CodeSynthesisContexts))
      if (IsUsers(Step.PointOfInstantiation))
        return Step.PointOfInstantiation;
  return {};
}

const FunctionDecl *ParseErrors::enclosingFunction() const {
  if (!Compiler.hasSema())
    return nullptr;
  // A lambda or a local class is read with the function that holds it.
  const FunctionDecl *Outermost = nullptr;
  for (const DeclContext *Scope = Compiler.getSema().CurContext; Scope;
       Scope = Scope->getLexicalParent())
    if (const auto *Function = dyn_cast<FunctionDecl>(Scope))
      Outermost = Function;
  return Outermost;
}

void ParseErrors::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                   const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note)
    LastId = 0;
  else if (LastId)
    readNote(Info);
  if (Level < DiagnosticsEngine::Error || isHarmless(Info.getID()))
    return;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Error Seen{Info.getLocation(), userLine(Info.getLocation()),
             kindOf(Info.getID()), Message.str().str()};
  Seen.Function = enclosingFunction();
  if (Seen.Function && Seen.Function->isTemplated() &&
      !Compiler.getSema().inTemplateInstantiation())
    Seen.Template = Seen.Function;
  if (Info.getID() == diag::err_pp_hash_error && Log.Enclosing) {
    // A library's refusal stands where the user includes it.
    const SourceManager &Sources = Compiler.getSourceManager();
    for (Seen.UserLoc = Seen.Loc;
         Seen.UserLoc.isValid() && Sources.isInSystemHeader(Seen.UserLoc);)
      Seen.UserLoc = Sources.getIncludeLoc(Sources.getFileID(Seen.UserLoc));
    if (!RefusedBy)
      RefusedBy = std::move(Seen);
    return;
  }
  if (Recorder && Seen.What == ErrorKind::Undeclared)
    Recorder->missed(firstQuoted(Seen.Message));
  if (Seen.What == ErrorKind::Undeclared && Seen.Loc == Seen.UserLoc)
    Unknown.push_back(
        {Seen.Loc, firstQuoted(Seen.Message).str(), scopeOf(Info)});
  Seen.MayBeConstant = StringRef(Seen.Message).contains("constant expression");
  if (Info.getID() == diag::err_template_recursion_depth_exceeded)
    Seen.Message += "; raise --max-template-depth";
  if (Seen.Message.ends_with(
          std::make_error_code(std::errc::file_too_large).message()))
    Seen.Message += "; raise --max-file-size";
  LastId = Info.getID();
  if (Level == DiagnosticsEngine::Fatal && !Fatal)
    Fatal = Seen;
  Errors.push_back(std::move(Seen));
}

/// Past this many, a file's errors have one cause.
constexpr size_t MaxLost = 1000;

static bool isCalled(const Pass &P, SourceLocation Name) {
  std::optional<Token> Next = Lexer::findNextToken(
      P.sources().getSpellingLoc(Name), P.sources(), P.ast().getLangOpts());
  return Next && Next->is(tok::l_paren);
}

/// Whether nvcc would not have instantiated \p Function's body in this pass.
static bool isLeftToDevice(const Pass &P, const FunctionDecl *Function) {
  return Function && P.isCuda() && !P.Summary.Target &&
         Function->getTemplateSpecializationKind() ==
             TSK_ImplicitInstantiation &&
         isDeviceOnly(executionSpace(*Function));
}

std::vector<LostCode> findLostCode(Pass &P, const Parse &Parsed) {
  std::vector<LostCode> Lost;
  if (llvm::none_of(Parsed.Errors.Errors,
                    [](auto &Error) { return Error.UserLoc.isValid(); }))
    return Lost;
  llvm::StringSet<> GuardedByLibrary;
  llvm::StringMap<TargetMask> GuardedByUser;
  for (const ArchRegion &Region : Parsed.Log.Regions)
    for (const std::string &Name : Region.Others)
      if (Region.InUserCode)
        GuardedByUser[Name] |= Region.Differs;
      else
        GuardedByLibrary.insert(Name);

  // Each instantiation repeats the errors of its template.
  std::set<std::pair<SourceLocation, StringRef>> Seen;
  for (const ParseErrors::Error &Error : Parsed.Errors.Errors) {
    if (Error.UserLoc.isInvalid() || isLeftToDevice(P, Error.Function) ||
        !Seen.emplace(Error.UserLoc, Error.Message).second)
      continue;
    if (Lost.size() == MaxLost) {
      P.giveUp(Error.UserLoc, "the parser met more than " + Twine(MaxLost) +
                                  " errors; mend the first ones");
      break;
    }
    StringRef Name = firstQuoted(Error.Message);
    LostCode &Entry = Lost.emplace_back(
        LostCode{Error.What, P.site(Error.UserLoc), Error.Message, Name.str(),
                 Error.Loc != Error.UserLoc, isCalled(P, Error.UserLoc)});
    // Clang drops the calls to a template that its error has made invalid.
    Entry.InUnusedTemplate = Error.Template &&
                             !(P.file().HasUnseenLaunches &&
                               Error.Template->hasAttr<CUDAGlobalAttr>()) &&
                             !Error.Template->isInvalidDecl() &&
                             !Parsed.UsedTemplates.contains(Error.Template);
    if (P.isCuda())
      Entry.At.Notes =
          P.analysis<DeviceCode>().explain(Entry.At.Where, nullptr);
    if (Error.Earlier.isValid())
      Entry.At.Notes.push_back(
          P.note(Error.Earlier, "the toolkit defines it here"));
    Entry.NamesLibraryGuard =
        llvm::any_of(cudalint::split(Name, ":<"), [&](const std::string &Word) {
          return GuardedByLibrary.contains(Word);
        });
    if (Error.What == ErrorKind::Undeclared ||
        Error.What == ErrorKind::NoOverload)
      Entry.DeclaredFor = GuardedByUser.lookup(Name);
  }
  return Lost;
}

} // namespace cudalint
