#include "runtime-check/kernel/Kernel.h"

#include "support/Refusal.h"

#include <cstdlib>
#include <cxxabi.h>

namespace cudalint::runtime {
namespace {

constexpr size_t MaxParameterBytes = 32764;

/// The bracket that matches the one with which \p Text ends, or 0.
size_t openingBracket(std::string_view Text, char Open) {
  int Depth = 0;
  for (size_t At = Text.size(); At-- > 0;) {
    Depth += (Text[At] == Text.back()) - (Text[At] == Open);
    if (Depth == 0)
      return At;
  }
  return 0;
}

bool removeSuffix(std::string_view &Text, std::string_view Suffix) {
  bool Found = Text.ends_with(Suffix);
  Text.remove_suffix(Found ? Suffix.size() : 0);
  return Found;
}

using NumberTypes = std::map<std::string, std::pair<Element, unsigned>>;

NumberTypes listNumberTypes() {
  using enum Element;
  NumberTypes Types{{"bool", {Bool, 1}},
                    {"signed char", {I8, 1}},
                    {"__half", {F16, 1}},
                    {"__half2", {F16, 2}},
                    {"c10::Half", {F16, 1}},
                    {"cutlass::half_t", {F16, 1}},
                    {"__nv_bfloat16", {BF16, 1}},
                    {"__nv_bfloat162", {BF16, 2}},
                    {"c10::BFloat16", {BF16, 1}},
                    {"cutlass::bfloat16_t", {BF16, 1}},
                    {"dim3", {U32, 3}}};
  auto AddWithVectors = [&](const char *Scalar, const char *Stem,
                            Element Type) {
    Types[Scalar] = {Type, 1};
    for (unsigned Lanes = 1; Lanes <= 4; ++Lanes)
      Types[Stem + std::to_string(Lanes)] = {Type, Lanes};
  };
  AddWithVectors("float", "float", F32);
  AddWithVectors("double", "double", F64);
  AddWithVectors("char", "char", I8);
  AddWithVectors("unsigned char", "uchar", U8);
  AddWithVectors("short", "short", I16);
  AddWithVectors("unsigned short", "ushort", U16);
  AddWithVectors("int", "int", I32);
  AddWithVectors("unsigned int", "uint", U32);
  AddWithVectors("long", "long", I64);
  AddWithVectors("unsigned long", "ulong", U64);
  AddWithVectors("long long", "longlong", I64);
  AddWithVectors("unsigned long long", "ulonglong", U64);
  return Types;
}

void applySpelling(Parameter &Described) {
  static const NumberTypes Types = listNumberTypes();
  std::string_view Type = Described.Spelling;
  removeSuffix(Type, " restrict");
  Described.IsPointer = removeSuffix(Type, "*") || removeSuffix(Type, "&");
  removeSuffix(Type, " volatile");
  Described.ReadOnly = removeSuffix(Type, " const");
  if (auto Found = Types.find(std::string(Type)); Found != Types.end())
    std::tie(Described.Type, Described.Lanes) = Found->second;
}

} // namespace

std::string demangle(const std::string &Symbol) {
  // With -rdc, nvcc puts a prefix before the names of static kernels.
  size_t Start =
      Symbol.starts_with("__nv_static_") ? Symbol.find("__Z") + 1 : 0;
  if (Symbol.compare(Start, 2, "_Z") != 0)
    return Symbol;
  char *Text = abi::__cxa_demangle(&Symbol[Start], nullptr, nullptr, nullptr);
  std::string Demangled = Text ? Text : Symbol;
  std::free(Text);
  return Demangled;
}

Signature Signature::parse(const std::string &Demangled) {
  if (!Demangled.ends_with(')'))
    return {Demangled};
  size_t Open = openingBracket(Demangled, '(');
  std::string Name = Demangled.substr(0, Open);
  if (Name.starts_with("void "))
    Name.erase(0, 5);

  std::vector<std::string> Types(1);
  int Depth = 0;
  for (size_t At = Open + 1; At + 1 < Demangled.size(); ++At) {
    char C = Demangled[At];
    Depth +=
        (C == '(' || C == '<' || C == '{') - (C == ')' || C == '>' || C == '}');
    if (C == ',' && Depth == 0)
      Types.emplace_back();
    else if (C != ' ' || !Types.back().empty())
      Types.back() += C;
  }
  std::erase(Types, "");
  return {Name, Types};
}

std::string Signature::identifier() const {
  std::string Plain =
      Name.ends_with('>') ? Name.substr(0, openingBracket(Name, '<')) : Name;
  return Plain.substr(Plain.rfind(':') + 1);
}

std::vector<Parameter> parametersOf(const Entry &Compiled,
                                    const Prototype &Declared) {
  size_t Count = Compiled.Parameters.size();
  std::vector<Parameter> Parameters;
  for (size_t I = 0; I < Count; ++I) {
    const EntryParameter &Raw = Compiled.Parameters[I];
    if (Raw.Bytes > MaxParameterBytes)
      throw Refusal("a parameter of '" + Compiled.Symbol +
                    "' is larger than CUDA's limit of " +
                    std::to_string(MaxParameterBytes) + " bytes");
    Parameter Described{.Name = "argument " + std::to_string(I + 1),
                        .Bytes = Raw.Bytes};
    if (Declared.Names.size() == Count && !Declared.Names[I].empty())
      Described.Name = Declared.Names[I];
    if (Declared.Types.size() == Count) {
      Described.Spelling = Declared.Types[I];
      applySpelling(Described);
    } else if (Raw.UsedAsAddress) {
      Described.IsPointer = true;
      Described.Type = Compiled.AccessType;
    } else if (Raw.Type != Element::U64) { // That may still be an address.
      Described.Type = Raw.Type;
    }
    if (Described.IsPointer && Raw.Bytes != sizeof(void *))
      Described = {Described.Name, Described.Spelling, Raw.Bytes};
    if (!Described.IsPointer && Described.Type &&
        sizeOf(*Described.Type) * Described.Lanes != Raw.Bytes)
      Described.Type.reset();
    Parameters.push_back(std::move(Described));
  }
  return Parameters;
}

} // namespace cudalint::runtime
