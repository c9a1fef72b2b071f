#include "core/sketch/variables_csv.h"

namespace carom {

bool writeVariablesCsv(QIODevice& output, SketchRunner& runner, int lastFrame, int frameStride,
                       const CsvDialect& dialect, const ProgressCallback& progressCallback) {
    VariableReader reader;
    runner.advanceToFrame(0);
    output.write(dialect.formatRow({"frame", "name", "value"}));
    for (;;) {
        const VariableSnapshot snapshot = runner.collectVariables(reader);
        QByteArray rows;
        for (std::size_t index = 0; const QString* name : snapshot.names->items) {
            // A negative number must not be escaped as a formula.
            const QString value = snapshot.formatValue(index);
            rows += dialect.formatRow({QByteArray::number(runner.getFrame()), escapeCsvField(*name),
                                       snapshot.texts.contains(index++)
                                           ? escapeCsvField(value)
                                           : value.toLatin1().replace('.', dialect.decimalMark)});
        }
        if (output.write(rows) < 0 || runner.getFrame() == lastFrame)
            return true;
        if (!runner.advanceToFrame(runner.getFrame() + std::min(frameStride, lastFrame - runner.getFrame()),
                                   progressCallback))
            return false;
    }
}

} // namespace carom
