#include "runtime-check/spec/Spec.h"

#include "runtime-check/support/Field.h"
#include "support/Refusal.h"
#include "support/Text.h"

#include <cmath>

namespace cudalint::runtime {
namespace {

constexpr size_t MaxBufferBytes = size_t(4) << 30;

Number readNumber(const Field &Value, Element Type) {
  const ElementInfo &Info = infoOf(Type);
  Number Read = Value.number();
  if (Read < Info.Least || Read > Info.Most ||
      (!isFloat(Type) && Read != std::floor(Read)))
    Value.refuse(formatNumber(Read) + " is not a value of type " + Info.Name);
  return Read;
}

/// The bytes of one number, or of a list of them.
std::string readNumbers(const Field &Values, Element Type) {
  std::string Bytes;
  for (const Field &Value :
       Values.isList() ? Values.items() : std::vector{Values})
    appendElement(Bytes, Type, readNumber(Value, Type));
  return Bytes;
}

Tolerance readTolerance(const Field &Object) {
  Object.allowOnly({"relative", "absolute"});
  auto Read = [&](const char *Key) -> double {
    std::optional<Field> Value = Object.find(Key);
    if (Value && Value->number() < 0)
      Value->refuse("must not be negative");
    return Value ? Value->number() : 0;
  };
  return {Read("relative"), Read("absolute")};
}

Element readType(const Field &Object, std::optional<Element> Declared) {
  if (Declared && !Object.has("type"))
    return *Declared;
  if (!Object.isObject())
    Object.refuse("its type is unknown, so write {\"type\": ..., \"value\": "
                  "...}");
  return static_cast<Element>(Object["type"].choice(elementNames()));
}

struct LaunchReader {
  const Kernel &Subject;
  const FileReader &Read;
  uint64_t Seed = 0;
  Launch Result;

  Launch read(const Field &Object) {
    Result.Grid = Object["grid"].extent({INT32_MAX, 65535, 65535});
    Result.Block = Object["block"].extent({1024, 1024, 64});
    if (volumeOf(Result.Block) > 1024)
      Object["block"].refuse("a block has at most 1024 threads");
    if (auto Bytes = Object.find("shared_bytes"))
      Result.SharedBytes = Bytes->whole(0, 1 << 20);
    if (auto Given = Object.find("seed"))
      Seed = Given->whole(0, UINT32_MAX);
    if (auto Allowed = Object.find("tolerance"))
      Result.Allowed = readTolerance(*Allowed);

    std::vector<Field> Arguments = Object["arguments"].items();
    if (Arguments.size() != Subject.Parameters.size())
      Object["arguments"].refuse("'" + Subject.Name + "' takes " +
                                 std::to_string(Subject.Parameters.size()) +
                                 ", not " + std::to_string(Arguments.size()));
    for (size_t I = 0; I < Arguments.size(); ++I)
      readArgument(Arguments[I], Subject.Parameters[I]);
    if (auto Variables = Object.find("variables"))
      for (const Field &Variable : Variables->items())
        readVariable(Variable);
    return std::move(Result);
  }

  void readArgument(const Field &Argument, const Parameter &Declared) {
    // Arguments go by position, so another parameter's name is a slip.
    if (Argument.has("name"))
      for (Field Name = Argument["name"];
           const Parameter &Other : Subject.Parameters)
        if (Name.text() == Other.Name && Other.Name != Declared.Name)
          Name.refuse("the parameter in this place is '" + Declared.Name + "'");
    bool IsValue = !Argument.isNull() && !isBuffer(Argument);
    if (Declared.IsPointer && IsValue)
      Argument.refuse("'" + Declared.Name +
                      "' is a pointer, so it needs \"count\" or \"data\", or "
                      "null");
    if (!Declared.IsPointer && Declared.Type && !IsValue)
      Argument.refuse("'" + Declared.Name + "' is a number, not a buffer");

    std::string Bytes;
    size_t Alignment = append(Argument, Declared, Bytes);
    Bytes.append(-Bytes.size() % Alignment, '\0');
    if (Bytes.size() != Declared.Bytes)
      Argument.refuse("gives " + std::to_string(Bytes.size()) +
                      " bytes, but '" + Declared.Name + "' has " +
                      std::to_string(Declared.Bytes));
    Result.Parameters.push_back(std::move(Bytes));
  }

  static bool isBuffer(const Field &Value) {
    return Value.isObject() && !Value.has("value") && !Value.has("fields");
  }

  /// Returns the alignment of \p Value, which it lays out as C would.
  size_t append(const Field &Value, const Parameter &Declared,
                std::string &Bytes) {
    if (Value.has("fields"))
      return appendFields(Value, Declared, Bytes);
    if (Value.isNull() || isBuffer(Value)) {
      Bytes.append(-Bytes.size() % sizeof(void *), '\0');
      if (!Value.isNull()) {
        Buffer &Data = readBuffer(Value, Declared);
        Data.Parameter = Result.Parameters.size();
        Data.Byte = Bytes.size();
      }
      Bytes.append(sizeof(void *), '\0');
      return sizeof(void *);
    }
    if (Value.isObject())
      Value.allowOnly({"name", "type", "value"});
    Element Type = readType(Value, Declared.Type);
    Bytes.append(-Bytes.size() % sizeOf(Type), '\0');
    Bytes += readNumbers(Value.isObject() ? Value["value"] : Value, Type);
    return sizeOf(Type);
  }

  size_t appendFields(const Field &Struct, const Parameter &Declared,
                      std::string &Bytes) {
    Struct.allowOnly({"name", "fields"});
    size_t Alignment = 1, Index = 0;
    for (const Field &Member : Struct["fields"].items()) {
      if (Member.has("fields"))
        Member.refuse("list a nested struct's fields in its place");
      Parameter Part{Declared.Name + "." + std::to_string(Index++)};
      Alignment = std::max(Alignment, append(Member, Part, Bytes));
    }
    return Alignment;
  }

  void readVariable(const Field &Object) {
    std::string Name = Object["name"].text();
    for (const auto &[Target, Branch] : Subject.Entries)
      for (const EntryVariable &Variable : Branch.Variables) {
        if (demangle(Variable.Symbol) != Name)
          continue;
        Buffer &Data = readBuffer(Object, {Name});
        Data.Symbol = Variable.Symbol;
        if (Data.bytes() > Variable.Bytes)
          Object.refuse("'" + Name + "' has only " +
                        std::to_string(Variable.Bytes) + " bytes");
        return;
      }
    Object["name"].refuse("'" + Subject.Name + "' uses no such variable");
  }

  Buffer &readBuffer(const Field &Object, const Parameter &Declared) {
    Object.allowOnly({"name", "type", "count", "data", "fill", "min", "max",
                      "offset", "expect", "compare"});
    std::optional<Field> Type = Object.find("type");
    bool IsUntyped = Type && Type->isText() && Type->text() == "bytes";
    Buffer Data{
        .Name = Object.find("name") ? Object["name"].text() : Declared.Name,
        .Type = IsUntyped ? Element::U8 : readType(Object, Declared.Type),
        .Seed = Seed << 16 | Result.Buffers.size(),
        .ReadOnly = Declared.ReadOnly,
        .IsUntyped = IsUntyped};
    if (!Object.has("data") || Object.has("count"))
      Data.Count = Object["count"].whole(1, MaxBufferBytes / sizeOf(Data.Type));
    readContents(Object, Data);
    if (auto Expected = Object.find("expect"))
      Data.Expected = readArray(*Expected, Data);
    if (auto Offset = Object.find("offset"))
      Data.Offset = Offset->whole(0, Data.Count);
    if (auto Compare = Object.find("compare"))
      Data.Compare = static_cast<Buffer::Comparison>(
          Compare->choice({"in-order", "any-order", "skip"}));
    if (Data.Compare == Buffer::Comparison::Skip && !Data.Expected.empty())
      Object["compare"].refuse("\"skip\" does not go with \"expect\"");
    return Result.Buffers.emplace_back(std::move(Data));
  }

  void readContents(const Field &Object, Buffer &Data) const {
    using enum Buffer::Filling;
    Data.useDefaultRange();
    std::optional<Field> Fill = Object.find("fill");
    if (auto Values = Object.find("data")) {
      if (Fill)
        Fill->refuse("does not go with \"data\"");
      Data.Fill = Given;
      Data.Given = readArray(*Values, Data);
      Data.Count = Data.Given.size() / sizeOf(Data.Type);
    } else if (Fill && Fill->isNumber()) {
      Data.Fill = Constant;
      Data.Low = readNumber(*Fill, Data.Type);
    } else if (Fill) {
      Data.Fill = Fill->choice({"random", "iota"}) ? Iota : Random;
    }
    if (!Object.has("min") && !Object.has("max"))
      return;
    Data.Low = readNumber(Object["min"], Data.Type);
    Data.High = readNumber(Object["max"], Data.Type);
    if (Data.Fill != Random)
      Object["min"].refuse("goes only with a random fill");
    if (Data.Low > Data.High)
      Object["max"].refuse("is less than \"min\"");
  }

  /// A list of numbers, or the name of an .npy file.
  std::string readArray(const Field &Source, const Buffer &Data) const {
    Array Values{Data.Type};
    if (Source.isList())
      Values.Bytes = readNumbers(Source, Data.Type);
    else if (Source.isText())
      Values = readFile(Source);
    else
      Source.refuse("expected a list of numbers, or an .npy file's name");
    if (Values.Type != Data.Type)
      Source.refuse(std::string("holds ") + infoOf(Values.Type).Name +
                    ", but the buffer's type is " + infoOf(Data.Type).Name);
    size_t Count = Values.Bytes.size() / sizeOf(Data.Type);
    if (Count == 0)
      Source.refuse("is empty");
    if (Data.Count && Count != Data.Count)
      Source.refuse("has " + std::to_string(Count) +
                    " elements, but the buffer has " +
                    std::to_string(Data.Count));
    return std::move(Values.Bytes);
  }

  Array readFile(const Field &Name) const try {
    return parseNpy(Read(Name.text()));
  } catch (const Refusal &Cause) {
    Name.refuse(Cause.what());
  }
};

const Kernel &findKernel(const Field &Name,
                         const std::vector<Kernel> &Kernels) {
  std::vector<std::string> Names;
  for (const Kernel &Candidate : Kernels) {
    if (Name.text() == Candidate.Name || demangle(Name.text()) == Candidate.Key)
      return Candidate;
    Names.push_back("'" + Candidate.Name + "'");
  }
  Name.refuse("no kernel '" + Name.text() + "'; the file has " +
              (Names.empty() ? "none" : joinAsProse(Names)));
}

} // namespace

Spec readSpec(const std::string &Text, const std::string &FileName,
              const std::vector<Kernel> &Kernels, const FileReader &Read) {
  Field Top = Field::parseVersioned(Text, FileName);
  Top.allowOnly({"version", "kernels"});
  Spec Result;
  for (const Field &Object : Top["kernels"].items()) {
    Object.allowOnly({"name", "todo", "grid", "block", "shared_bytes", "seed",
                      "tolerance", "arguments", "variables"});
    Field Name = Object["name"];
    const Kernel &Subject = findKernel(Name, Kernels);
    KernelSpec &Stated = Result[Subject.Key];
    if (auto Todo = Object.find("todo"))
      Stated.Todo = "its spec is unfinished: " + Todo->text();
    else
      Stated.Launches.push_back(LaunchReader{Subject, Read}.read(Object));
  }
  return Result;
}

} // namespace cudalint::runtime
