name: A throw went wrong
description: The table scored a wrong number, missed a throw, or scored something that was no throw.
labels: [bug]
body:
  - type: markdown
    attributes:
      value: |
        A clip lets us replay the throw just as your table saw it.

        1. Straight after it happens, correct or enter the roll. Then choose **Keep a clip of that** in the table's menu.
        2. Choose **Download the report** on the host's page, or run `pigtable misreads --out bug-report` and zip that folder.
        3. Watch the clips before you attach them: anyone can see what is posted here.
  - type: textarea
    id: what-happened
    attributes:
      label: What happened?
      description: What did the dice show, and what did the table do?
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: The report
      description: Drag the zip here. If it is over 25 MB, leave out the .mkv files of other throws.
  - type: input
    id: table
    attributes:
      label: Your computer, camera, dice and tray
      placeholder: Pi 4, Camera Module 3, red see-through dice, a shoebox lid
  - type: checkboxes
    id: consent
    attributes:
      label: Testing
      options:
        - label: The project may keep these pictures and clips, and test later versions with them.
