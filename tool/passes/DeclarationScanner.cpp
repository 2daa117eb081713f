#include "tool/passes/DeclarationScanner.h"

using namespace clang;

namespace cudalint {

bool DeclarationScanner::declaresPrevious(tok::TokenKind Kind) const {
  if (PreviousKind != tok::identifier || Current.Parentheses > 0 ||
      Current.NamesNamespace || Current.PastColon || !AfterType)
    return false;
  switch (Kind) {
  case tok::less:
    return Current.NamesType || Current.Specialises;
  case tok::colon:
  case tok::l_brace:
    return Current.NamesType;
  case tok::semi:
    return Current.NamesType || Current.NamesAlias || !Current.SawParentheses;
  case tok::l_paren:
  case tok::equal:
  case tok::l_square:
    return true;
  default:
    return false;
  }
}

const IdentifierInfo *
DeclarationScanner::nextInBody(tok::TokenKind Kind,
                               const IdentifierInfo *Name) {
  bool Declares = AfterType && PreviousKind == tok::identifier &&
                  llvm::is_contained({tok::equal, tok::semi, tok::l_square,
                                      tok::l_brace, tok::comma},
                                     Kind);
  const IdentifierInfo *Declared = Declares ? PreviousName : nullptr;
  AfterType =
      llvm::is_contained({tok::star, tok::amp, tok::greater}, PreviousKind) ||
      (PreviousName && PreviousKind != tok::kw_return &&
       PreviousKind != tok::kw_else);
  PreviousKind = Kind;
  PreviousName = Name;
  return Declared;
}

DeclarationScanner::Declared
DeclarationScanner::next(tok::TokenKind Kind, const IdentifierInfo *Name) {
  if (inBody()) {
    BodyDepth += (Kind == tok::l_brace) - (Kind == tok::r_brace);
    return {};
  }
  Declared Found{declaresPrevious(Kind) ? PreviousName : nullptr, TypeDepth,
                 Kind == tok::l_paren ||
                     (Kind == tok::less && !Current.NamesType)};
  bool InTemplateList = PreviousKind == tok::less || PreviousKind == tok::comma;
  switch (Kind) {
  case tok::l_paren:
    ++Current.Parentheses;
    break;
  case tok::r_paren:
    Current.Parentheses = std::max(Current.Parentheses - 1, 0);
    Current.SawParentheses = true;
    break;
  case tok::colon:
    Current.PastColon |= Current.Parentheses == 0 &&
                         (Current.NamesType || PreviousKind == tok::r_paren);
    break;
  case tok::greater:
    Current.Specialises |= PreviousKind == tok::less;
    break;
  case tok::kw_namespace:
    Current.NamesNamespace = true;
    break;
  case tok::kw_struct:
  case tok::kw_class:
  case tok::kw_union:
  case tok::kw_enum:
    Current.NamesType |= !InTemplateList && Current.Parentheses == 0;
    break;
  case tok::kw_typedef:
  case tok::kw_using:
    Current.NamesAlias = true;
    break;
  case tok::l_brace:
    BodyDepth = Current.SawParentheses && !Current.NamesType &&
                !Current.NamesNamespace && PreviousKind != tok::string_literal;
    if (!inBody())
      TypeDepth += OpensType.emplace_back(Current.NamesType);
    Current = {};
    break;
  case tok::r_brace:
    if (!OpensType.empty())
      TypeDepth -= OpensType.pop_back_val();
    [[fallthrough]];
  case tok::semi:
    Current = {};
    break;
  default:
    break;
  }
  AfterType = !InTemplateList &&
              !llvm::is_contained({tok::semi, tok::l_brace, tok::colon,
                                   tok::equal, tok::kw_typename},
                                  PreviousKind);
  PreviousKind = Kind;
  PreviousName = Name;
  return Found;
}

} // namespace cudalint
