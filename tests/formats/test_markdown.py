from ratmaze_tk.formats.markdown import (
    CodeBlock,
    Heading,
    Prose,
    TextRun,
    TextTable,
    parse_markdown,
)

PAGE = r"""# A `title`

![left out](picture.png)

A* is **bold**, `*a*` and [`b` c](page.md#d).

- *one*
2. two

| Key | |
|---|---|
| `1\|2` | x |

```sh
# no heading
```
"""


def test_each_kind_of_block():
    plain, link = TextRun, "page.md#d"
    sentence = [plain("A* is "), TextRun("bold", "bold"), plain(", "), TextRun("*a*", "code")]
    sentence += [plain(" and "), TextRun("b", "code", link), TextRun(" c", link=link), plain(".")]
    assert list(parse_markdown(PAGE)) == [
        Heading(1, "A title"),
        Prose(tuple(sentence)),
        Prose((TextRun("one", "italic"),), "•"),
        Prose((plain("two"),), "2."),
        TextTable((((plain("Key"),), ()), ((TextRun("1|2", "code"),), (plain("x"),)))),
        CodeBlock("sh", ("# no heading",)),
    ]


def test_anchors_are_githubs():
    assert Heading(2, "A level's states (F5)").anchor == "a-levels-states-f5"
    assert Heading(2, "面包屑、泥地").anchor == "面包屑泥地"
