#include "app/command.h"
#include "app/output.h"
#include "core/io/file_error.h"
#include "core/sketch/recording_file.h"

#include <QApplication>
#include <QLibraryInfo>
#include <QRegularExpression>
#include <QTranslator>

namespace carom {
namespace {

constexpr int fileErrorExitCode = 1;
constexpr int usageErrorExitCode = 2;

const std::array subcommands{&listCommand, &runCommand,   &hitCommand,      &renderCommand,
                             &saveCommand, &traceCommand, &diagnoseCommand, &checkCommand};

/// Returns the subcommand called `name`, or `windowCommand` if there is none.
const Command& selectCommand(const char* name) {
    const auto found = std::ranges::find_if(
        subcommands, [name](const Command* subcommand) { return qstrcmp(subcommand->name, name) == 0; });
    return found == subcommands.end() ? windowCommand : **found;
}

/// Checked before constructing `QApplication`, which aborts with a platform plugin error if there is no display.
bool hasDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
#else
    return true;
#endif
}

std::unique_ptr<QCoreApplication> makeApplication(Command::ApplicationType applicationType, int& argc, char** argv) {
    using enum Command::ApplicationType;
    const auto isSketch = [](const char* argument) { return isSketchSource(QString::fromLocal8Bit(argument)); };
    if (applicationType == Offscreen ||
        (applicationType == OffscreenForSketch && std::any_of(argv + 2, argv + argc, isSketch))) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        return std::make_unique<QGuiApplication>(argc, argv);
    }
    if (applicationType == Widgets && hasDisplay())
        return std::make_unique<QApplication>(argc, argv);
    return std::make_unique<QCoreApplication>(argc, argv);
}

void installTranslations(QCoreApplication& application) {
    for (const auto& [name, directory] : {std::pair{"qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath)},
                                          std::pair{"carom", QStringLiteral(":/i18n")}}) {
        auto* translator = new QTranslator(&application);
        if (translator->load(QLocale(), name, "_", directory))
            QCoreApplication::installTranslator(translator);
    }
}

/// Returns "carom <name>", or "carom" for `windowCommand`.
QString formatInvocation(const Command& command) {
    return QStringLiteral("carom %1").arg(command.name).trimmed();
}

QString formatDescription(const Command& command) {
    QString text = Arguments::tr(command.summary);
    if (&command != &windowCommand)
        return text;
    text += "\n\n" + Arguments::tr("Commands, each with its own --help:");
    for (const Command* subcommand : subcommands)
        text += "\n  carom " + QString(subcommand->name).leftJustified(10) + Arguments::tr(subcommand->summary);
    return text;
}

void dispatchCommand(const Command& command) {
    QStringList commandLine = QCoreApplication::arguments();
    if (&command != &windowCommand)
        commandLine.removeAt(1);
    // A leading space prevents the parser from treating a negative number as an option.
    commandLine.replaceInStrings(QRegularExpression(R"(^(-\.?\d))"), R"( \1)");

    Arguments arguments;
    arguments.setApplicationDescription(formatDescription(command));
    arguments.addOptions(
        {{{"h", "help"}, Arguments::tr("Shows this help.")}, {"version", Arguments::tr("Shows the version.")}});
    command.declareArguments(arguments);
    if (!arguments.parse(commandLine))
        throw UsageError(arguments.errorText());
    if (arguments.isSet("version"))
        arguments.showVersion();
    if (!arguments.isSet("help"))
        return command.handler(arguments);
    const QString programPath = QCoreApplication::arguments().first();
    QString helpText = arguments.helpText();
    helpText.replace(helpText.indexOf(programPath), programPath.size(), formatInvocation(command));
    writeOutput([&](QIODevice& outputDevice) { outputDevice.write(helpText.toUtf8()); });
}

} // namespace
} // namespace carom

int main(int argc, char** argv) {
    using namespace carom;
    const Command& command = selectCommand(argc > 1 ? argv[1] : "");
    QCoreApplication::setOrganizationName("carom");
    QCoreApplication::setApplicationName("carom");
    QCoreApplication::setApplicationVersion(CAROM_VERSION);
    const std::unique_ptr<QCoreApplication> application = makeApplication(command.applicationType, argc, argv);
    installTranslations(*application);
    try {
        dispatchCommand(command);
    } catch (const FileError& error) {
        printError(error.message);
        return fileErrorExitCode;
    } catch (const UsageError& error) {
        printError(error.message + '\n' + Arguments::tr("Try \"%1\".").arg(formatInvocation(command) + " --help"));
        return usageErrorExitCode;
    }
    return 0;
}
