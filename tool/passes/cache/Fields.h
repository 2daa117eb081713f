// The structs of other parts that are sent or stored.
#pragma once

#include "tool/passes/LintUnit.h"

namespace cudalint {

CUDALINT_FIELDS(PtxProbe, Directives, Body, TestsResources)

CUDALINT_FIELDS(ParseLimits, FileBytes, IncludeDepth, TemplateDepth)
CUDALINT_FIELDS(IncludeDir, Path, Search, IsLast)
CUDALINT_FIELDS(CompileFlags, Known, Lang, Standard, IncludeDirs, Macros,
                ForcedIncludes, ResponseFiles, HostFlags, CodeGeneration,
                Targets, CommandArchs, OfLastArch, RelaxedConstexpr,
                ExtendedLambda, RelocatableDeviceCode, DeviceDebug, DeviceOnly,
                LinksLater, SharesStubs, DefaultDevice, RunsNvcc)
CUDALINT_FIELDS(LintOptions, Exhaustive, WithSupport, Limits)
CUDALINT_FIELDS(Dialect, Macros, Prelude, HasHostPass, IsNvrtc)
CUDALINT_FIELDS(CudaSyntax, Kernel, Device, Host, ArchTest)
CUDALINT_FIELDS(Unit, Path, OpenedAs, Root, Lang, MayBeCuda, Compiler, Flags,
                HasReadFlags, GuessesPyTorchFlags, GuessedSwitches,
                UndecidedMacros, Origins, Checks, Archs, MinCuda, Releases,
                Includes, HasUnknownIncludes, Macros, NeedsParse, MayCompile,
                KeepsLibraryTemplates, HasLooseConstants, WantsCallsOf,
                IsForeign, OtherBuilds)

CUDALINT_FIELDS(Location, Path, Line, Column)
CUDALINT_FIELDS(Position, Line, Column)
CUDALINT_FIELDS(TextRange, Begin, End)
CUDALINT_FIELDS(Note, Where, Message, Kind)
CUDALINT_FIELDS(Site, Where, Range, MacroLines, Notes)
CUDALINT_FIELDS(Effect, Words, FailsToBuild)
CUDALINT_FIELDS(Reason, Text, Kind)
CUDALINT_FIELDS(Edit, Path, FileHash, Offset, Length, Text)
CUDALINT_FIELDS(Fix, Title, Safe, Edits, Includes)
CUDALINT_FIELDS(Witness::Argument, Kind, Number, ElementBytes)
CUDALINT_FIELDS(Witness, Source, Kernel, Symbol, Shows, Grid, Block,
                SharedBytes, Arguments)
CUDALINT_FIELDS(FixedLaunch, Where, Block)
CUDALINT_FIELDS(KernelVerdict, Where, Name, Symbol, Reasons, Launches)
CUDALINT_FIELDS(FoldGroup, Unit, Checked)
CUDALINT_FIELDS(KernelId, Name, Arguments)
CUDALINT_FIELDS(Finding, Check, Level, Where, Range, MacroLines, Notes, Subject,
                Message, Does, Archs, Fixes, ShownBy, Kernel, Fingerprint,
                Folds, UnlessCallersTest)
CUDALINT_FIELDS(UntestedWays, IsCertain, Entries)
CUDALINT_FIELDS(KernelSupport, Id, At, On)
CUDALINT_FIELDS(TextPiece, Text, Path, Offset, Length, Escapes)
CUDALINT_FIELDS(StatedFlag, Words, Doubt, Path, Line)
CUDALINT_FIELDS(EmbeddedSource, Pieces, Headers, ForNvrtc, Flags, Guess,
                NamesFile)
CUDALINT_FIELDS(TargetSet, Archs, HasHost)
CUDALINT_FIELDS(UnitResult, State, Reasons, Findings, UserFiles, SwitchedOff,
                HidingSwitches, SkippedLines, LacksBodies, ParseErrors,
                MissesConstant, UnknownMacros, Trace, Kernels, Branches,
                Verdicts, Calls, Embedded)

} // namespace cudalint
