from pigtable.cli import main

raise SystemExit(main())
