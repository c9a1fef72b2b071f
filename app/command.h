#pragma once

#include "app/arguments.h"

namespace carom {

/// A subcommand of the `carom` executable.
struct Command {
    enum class ApplicationType : std::uint8_t {
        Core,
        Offscreen,          ///< `QGuiApplication` on the offscreen platform.
        OffscreenForSketch, ///< `Offscreen` if an argument is a sketch, which needs fonts, and otherwise `Core`.
        Widgets
    };

    const char* name;
    const char* summary;
    ApplicationType applicationType;
    void (*declareArguments)(Arguments&);
    void (*handler)(const Arguments&); ///< Throws `FileError` or `UsageError` on failure.
};

extern const Command windowCommand;
extern const Command listCommand;
extern const Command runCommand;
extern const Command hitCommand;
extern const Command renderCommand;
extern const Command saveCommand;
extern const Command traceCommand;
extern const Command diagnoseCommand;
extern const Command checkCommand;

} // namespace carom
