import type { JSX } from "preact";
import { editFiles } from "../../state/actions";
import { language, strings } from "../../text/language";
import { FileButton, IconButton } from "../controls";
import { Icon } from "../Icon";
import { receiveFiles } from "../windowEvents";

function formatFileSize(byteCount: number): string {
  const [unit, size] =
    byteCount < 1e6 ? ["kilobyte", Math.max(byteCount, 100) / 1e3] : ["megabyte", byteCount / 1e6];
  return size.toLocaleString(language.value, { style: "unit", unit, maximumFractionDigits: 1 });
}

export function FileInput({ files }: { files: readonly File[] }): JSX.Element {
  const text = strings.value;
  const openButton = (
    <FileButton id="open-files" multiple onSelect={(selected) => void receiveFiles(selected)}>
      {files.length > 0 ? text.replaceFiles : text.chooseFiles}
    </FileButton>
  );
  if (files.length === 0)
    return (
      <div class="drop-zone">
        <Icon name="open" />
        <p>
          <strong>{text.dropHere}</strong>
          <span class="hint">{text.fileKinds}</span>
          <span class="hint">{text.severalFilesHint}</span>
        </p>
        {openButton}
      </div>
    );
  return (
    <>
      <ul class="files" translate={false}>
        {files.map((file, index) => (
          <li key={index}>
            <Icon name="file" />
            <strong>{file.name}</strong>
            <span class="hint">{formatFileSize(file.size)}</span>
            <IconButton
              icon="cross"
              label={text.remove(file.name)}
              onClick={() => editFiles(files.toSpliced(index, 1))}
            />
          </li>
        ))}
      </ul>
      <div class="actions">
        {openButton}
        <FileButton
          id="add-files"
          variant="link"
          icon="plus"
          multiple
          onSelect={(added) => editFiles([...files, ...added])}
        >
          {text.addFiles}
        </FileButton>
      </div>
    </>
  );
}
