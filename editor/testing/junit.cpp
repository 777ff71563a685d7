#include "editor/testing/junit.h"

#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace playbench::editor {
namespace {

/// XML 1.0 has no way to write most control characters.
QString xmlTextOf(const std::string& words) {
    static const QRegularExpression forbidden(R"([\x00-\x09\x0B-\x1F\x{FFFE}\x{FFFF}])");
    return QString::fromStdString(words).replace(forbidden, " ");
}

void writeJunitCase(QXmlStreamWriter& xml, const JunitCase& one) {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", xmlTextOf("scenarios." + one.result.id));
    xml.writeAttribute("name", xmlTextOf(one.result.name).replace('\n', ' '));
    xml.writeAttribute("time", QString::number(one.result.seconds));
    if (!one.result.failure.empty()) {
        // Some viewers show only the message, and others only the body.
        xml.writeStartElement("failure");
        xml.writeAttribute("message", xmlTextOf(one.result.failure).replace('\n', ' '));
        xml.writeCharacters(xmlTextOf(one.result.failure + "\n" + one.details).trimmed());
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

} // namespace

std::string junitOf(const std::string& project, const std::vector<JunitCase>& cases) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", xmlTextOf(project).replace('\n', ' '));
    xml.writeAttribute("tests", QString::number(cases.size()));
    xml.writeAttribute("failures",
                       QString::number(std::ranges::count_if(cases, [](const JunitCase& one) {
                           return !one.result.failure.empty();
                       })));
    for (const JunitCase& one : cases) {
        writeJunitCase(xml, one);
    }
    xml.writeEndDocument();
    return bytes.toStdString();
}

} // namespace playbench::editor
